/// Picks the messages for one agent out of a conversation.
struct MessageReader {
  private let conversation: Conversation
  private let claim: Claim?
  /// The change with which the claim began. Without a claim, it is the latest request.
  private let start: Change?
  /// The change with which an agent last asked, handed over, or began anew.
  private let request: Change?

  init(_ conversation: Conversation, claim own: Claim?) {
    self.conversation = conversation
    claim = own ?? conversation.task.work.liveClaim ?? conversation.endedClaims.last?.claim
    let claimStart = claim.flatMap { claim in
      conversation.changes.last { !conversation.voided.contains($0.id) && $0.begins(claim) }
    }
    let latestRequest = conversation.changes.last { conversation.counts($0) && $0.isRequest }
    start = claimStart ?? latestRequest
    request = latestRequest ?? claimStart
  }

  /// The changes since the latest request that count. An answer to an earlier question does not.
  var sinceRequest: [Change] {
    guard let request else { return [] }
    return changes(after: request).filter { change in
      let answersAnother = change.workEvent?.isAnswer == true && ![nil, request.id].contains(change.repliesTo)
      return conversation.counts(change) && !answersAnother
    }
  }

  func unheard(after cursor: ReplyCursor?) -> [Change] {
    guard let start else { return [] }
    let heard = heardIDs(until: cursor?.clock ?? .max)
    // Only a claim with a handle records what it was told. Before any other, all counts as heard.
    let before = start.context.claim == nil ? [] : conversation.changes.prefix { $0.id != start.id }
    let earlier = before.filter { $0.directsAgent && ($0.comment != nil || $0.editsText) }
    return (earlier + changes(after: start).filter(isForHolder)).filter { !heard.contains($0.id) }
  }

  /// Returns nil for a change that there is nothing to say about, such as a move that was undone.
  func message(_ change: Change) -> Messages.Message? {
    let undoneSteps = conversation.changes.filter { change.context.undoes.contains($0.id) && !$0.editsText }
    if !undoneSteps.isEmpty { return message(forUndo: change, of: undoneSteps) }
    if change.workEvent?.isReply == true { return message(forReply: change) }
    let isMove = change.newStatus != nil && conversation.counts(change)
    let isInstruction = change.directsAgent && !conversation.voided.contains(change.id) && !isBeforeClaimByMove(change)
    guard isInstruction else {
      let kind: Messages.Kind = isMove && !change.directsAgent ? .move : .notice
      return AgentNotice.describe(change, withComment: true).map { Messages.Message(kind: kind, sentence: $0) }
    }
    let isNewMove = isMove && isAfterStart(change)
    let sentence = isNewMove || change.editsText ? AgentNotice.describe(change, withComment: false) : nil
    return Messages.Message(kind: isNewMove ? .move : .notice, text: change.comment, sentence: sentence)
  }

  private func message(forUndo change: Change, of steps: [Change]) -> Messages.Message? {
    let wasTold = !heardIDs(until: .max).isDisjoint(with: steps.map(\.id))
    guard wasTold, !conversation.undone.contains(change.id) else { return nil }
    return Messages.Message(kind: .undo, sentence: AgentNotice.undid(change, leaving: conversation.task.status))
  }

  private func message(forReply change: Change) -> Messages.Message? {
    guard sinceRequest.contains(where: { $0.id == change.id }) else {
      return conversation.lateReply(change).map { Messages.Message(kind: .notice, sentence: $0) }
    }
    let sentence = change.workEvent?.isAnswer == true ? nil : AgentNotice.describe(change, withComment: false)
    return Messages.Message(kind: .reply, text: change.comment, writer: change.author.role, sentence: sentence)
  }

  private func changes(after first: Change) -> [Change] {
    Array(conversation.changes.drop { $0.id != first.id }.dropFirst())
  }

  private func heardIDs(until clock: Int) -> Set<UUID> {
    let own = conversation.changes.filter { $0.clock <= clock && [nil, claim?.handle].contains($0.context.claim) }
    return Set(own.flatMap(\.heard))
  }

  private func isForHolder(_ change: Change) -> Bool {
    guard change.directsAgent else {
      let isAnothers = change.author.isAgent && claim.map(change.isMade(under:)) == false
      return change.context.tellsHolder || (isAnothers && change.isPlainMove)
    }
    // An agent that gives no name hands over by a plain command, which is signed as the user's.
    if change.isHandoff, change.isPlainMove, claim?.agent.name == Agent.defaultName { return false }
    return change.comment != nil || change.editsText || change.newStatus != nil || !change.context.undoes.isEmpty
  }

  private func isAfterStart(_ change: Change) -> Bool { start.map { change.clock > $0.clock } ?? true }

  /// An agent that claims by a move is given no notes. It gets the earlier comments later, but not as replies.
  private func isBeforeClaimByMove(_ change: Change) -> Bool {
    start?.workEvent?.claiming?.isByMove == true && !isAfterStart(change)
  }
}

extension Change {
  fileprivate var isRequest: Bool {
    if case .ask = workEvent { return true }
    return isHandoff || workEvent?.claiming?.resumes == false
  }

  fileprivate func begins(_ claim: Claim) -> Bool {
    guard let claiming = workEvent?.claiming else { return id.shortText == claim.handle }
    guard let handle = context.claim else { return true }
    return handle == claim.handle && !claiming.resumes
  }
}

extension Conversation {
  /// An answer or a verdict's note in words that cannot be mistaken for the reply to the latest request.
  func lateReply(_ change: Change) -> String? {
    var question: String?
    if case .ask(_, let text, _) = changes.first(where: { $0.id == change.repliesTo })?.workEvent { question = text }
    return AgentNotice.lateReply(change, to: question, wasUndone: undone.contains(change.id))
  }
}
