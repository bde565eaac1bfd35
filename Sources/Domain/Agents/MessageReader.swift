/// Picks the messages for one agent out of a conversation.
struct MessageReader {
  private let conversation: Conversation
  private let claim: Claim?
  /// The position of the turn in which the claim began. Without a claim, it is that of the latest request.
  private let start: Int?
  /// The position of the turn in which an agent last asked, handed over, or began anew.
  private let request: Int?

  init(_ conversation: Conversation, claim own: Claim?) {
    self.conversation = conversation
    let claim = own ?? conversation.task.work.liveClaim ?? conversation.endedClaims.last?.claim
    self.claim = claim
    let claimStart = conversation.turns.lastIndex { change in
      guard let claim, !conversation.voided.contains(change.id) else { return false }
      guard case .claim(_, _, let resumes) = change.workEvent else { return change.id.shortText == claim.handle }
      return change.context.claim.map { $0 == claim.handle && !resumes } ?? true
    }
    let latestRequest = conversation.turns.lastIndex { change in
      guard conversation.counts(change) else { return false }
      switch change.workEvent {
      case .ask, .claim(_, _, resumes: false): return true
      default: return change.newStatus?.isHandoff == true || change.context.handsOverAgain
      }
    }
    start = claimStart ?? latestRequest
    request = latestRequest ?? claimStart
  }

  private var turns: [Change] { conversation.turns }

  var sinceRequest: [Change] {
    guard let request else { return [] }
    return turns[(request + 1)...].filter { change in
      let isForThisRequest =
        change.workEvent != .answer || change.context.repliesTo ?? turns[request].id == turns[request].id
      return conversation.counts(change) && isForThisRequest
    }
  }

  func unheard(after cursor: ReplyCursor?) -> [Change] {
    guard let start else { return [] }
    let heard = heardIDs(until: cursor?.clock ?? .max)
    // An earlier release does not record what a claim was told, so all before such a claim counts as heard.
    let recordsHearing = turns[start].context.claim != nil
    let earlier = recordsHearing ? turns[..<start].filter { $0.isByUser && ($0.comment != nil || $0.editsText) } : []
    return (earlier + turns[(start + 1)...].filter(isForHolder)).filter { !heard.contains($0.id) }
  }

  /// Returns nil for a change that there is nothing to say about, such as a move that was undone.
  func message(_ change: Change) -> Messages.Message? {
    let status = conversation.task.status
    let toldSteps = turns.filter { change.context.undoes.contains($0.id) && !$0.editsText }.map(\.id)
    if !toldSteps.isEmpty {
      guard !conversation.undone.contains(change.id), !heardIDs(until: .max).isDisjoint(with: toldSteps) else {
        return nil
      }
      return Messages.Message(kind: .undo, sentence: AgentNotice.undid(change, leaving: status))
    }
    if change.workEvent?.isReply == true { return message(forReply: change) }
    if conversation.voided.contains(change.id) || !change.isByUser || isBeforeClaimByMove(change) {
      let isMove = change.newStatus != nil && !change.isByUser && conversation.counts(change)
      return AgentNotice.describe(change, withComment: true).map {
        Messages.Message(kind: isMove ? .move : .notice, sentence: $0)
      }
    }
    let isMove = change.newStatus != nil && conversation.counts(change) && isAfterStart(change)
    let sentence = isMove || change.editsText ? AgentNotice.describe(change, withComment: false) : nil
    return Messages.Message(kind: isMove ? .move : .notice, text: change.comment, sentence: sentence)
  }

  private func message(forReply change: Change) -> Messages.Message? {
    if sinceRequest.contains(where: { $0.id == change.id }) {
      let sentence = change.workEvent == .answer ? nil : AgentNotice.describe(change, withComment: false)
      return Messages.Message(kind: .reply, text: change.comment, sentence: sentence)
    }
    return conversation.lateReply(change).map { Messages.Message(kind: .notice, sentence: $0) }
  }

  private func heardIDs(until clock: Int) -> Set<UUID> {
    let own = turns.filter { $0.clock <= clock && $0.context.claim ?? claim?.handle == claim?.handle }
    return Set(own.flatMap(\.heard))
  }

  private func isForHolder(_ change: Change) -> Bool {
    guard change.isByUser else {
      let isOthersMove = change.author.isAgent && change.newStatus != nil && change.workEvent == nil
      return change.context.tellsHolder || (isOthersMove && claim.map(change.isMade(under:)) == false)
    }
    // An agent that gives no name hands over by a plain command, which is signed as the user's.
    if change.newStatus?.isHandoff == true, change.workEvent == nil, claim?.agent.name == Agent.defaultName {
      return false
    }
    return change.comment != nil || change.editsText || change.newStatus != nil || !change.context.undoes.isEmpty
  }

  private func isAfterStart(_ change: Change) -> Bool { start.map { change.clock > turns[$0].clock } ?? true }

  /// An agent that claims by a move is given no notes. It gets the earlier comments later, but not as replies.
  private func isBeforeClaimByMove(_ change: Change) -> Bool {
    start.map { turns[$0].context.isByMove } == true && !isAfterStart(change)
  }
}

extension Conversation {
  /// An answer or a verdict's note in words that cannot be mistaken for the reply to the latest request.
  func lateReply(_ change: Change) -> String? {
    var question: String?
    if case .ask(_, let text, _) = turns.first(where: { $0.id == change.context.repliesTo })?.workEvent {
      question = text
    }
    return AgentNotice.lateReply(change, to: question, wasUndone: undone.contains(change.id))
  }
}
