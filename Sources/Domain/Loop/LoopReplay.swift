/// Plays a task's changes through the agent loop, and finds those that must not count.
///
/// Each machine checks a write against what it holds, so two machines can each accept a write that the other would have
/// refused. The changes say what they were made for, which lets every machine void the same one:
///
/// - An answer or a verdict is void unless its question or handoff is the open one.
/// - A verdict is void if the holder took the handoff back or replaced it without knowing of the verdict.
/// - A claim is void if the task is held or finished, or if the step that queued the task was undone.
/// - A move, a question or giving up is void if its agent no longer holds the task.
/// - A record of where an agent works is void if its claim has ended or has lost.
/// - An undo is void if the step that it takes back is void, since there is nothing to put back.
///
/// A void change sets no field. Its comment stays.
struct LoopReplay {
  /// The changes that sync has voided, and those that the rules above void.
  private(set) var voided: Set<UUID>
  /// The claims that have ended, oldest first.
  private(set) var endedClaims: [EndedClaim] = []

  private var status: Status = .idea
  private var work: Work = Work()
  private var undone: Set<UUID> = []
  /// For each claim, the verdict that paused or ended it, until its agent shows that it knows of the verdict.
  private var unheardVerdicts: [String: UUID] = [:]

  /// - Parameter changes: One task's changes in merge order. Those outside the conversation make no difference.
  init(_ changes: [Change]) {
    voided = changes.voidedBySync
    // Voiding an earlier change alters all that followed it, so the replay then starts again.
    while let earlier = play(changes) { voided.insert(earlier) }
  }

  /// Returns the first earlier change that a later one voids, or nil once all have been played.
  private mutating func play(_ changes: [Change]) -> UUID? {
    endedClaims = []
    status = .idea
    work = Work()
    undone = []
    unheardVerdicts = [:]
    for change in changes {
      if let handle = change.context.claim, let verdict = unheardVerdicts[handle], change.heard.contains(verdict) {
        unheardVerdicts[handle] = nil
      }
      if !voided.contains(change.id), let loser = loser(in: change) {
        guard loser == change.id else { return loser }
        voided.insert(loser)
      }
      if voided.contains(change.id) {
        noteLoss(of: change)
      } else {
        apply(change)
      }
    }
    return nil
  }

  /// The change that must be voided if this one crossed with an earlier one.
  private func loser(in change: Change) -> UUID? {
    if change.context.undoes.contains(where: voided.contains) { return change.id }
    return switch work.crossing(with: change, status: status) {
    case nil: nil
    case .tooLate: change.id
    case .otherQueueEntry(let entry): undone.contains(entry) ? change.id : nil
    case .moveWithoutClaim(let handle): unheardVerdicts[handle] ?? change.id
    case .undoesClaim(let claim): claim.id
    }
  }

  private mutating func apply(_ change: Change) {
    let before = (status: status, claim: work.liveClaim)
    status = change.newStatus ?? status
    work.apply(change, previous: before.status, status: status)
    undone.formUnion(change.context.undoes)
    if change.workEvent?.isClaim == true { unheardVerdicts = [:] }
    guard let claim = before.claim else { return }
    if change.workEvent?.isVerdict == true { unheardVerdicts[claim.handle] = change.id }
    if work.liveClaim?.handle != claim.handle {
      endedClaims.append(EndedClaim(claim: claim, cause: cause(ending: claim, in: change)))
    }
  }

  private func cause(ending claim: Claim, in change: Change) -> EndedClaim.Cause {
    if change.workEvent?.isVerdict == true { return .approved }
    if status.isTerminal {
      return change.isMade(under: claim) ? .finishedByHolder : .finished(status, by: change.author.name)
    }
    guard change.author.isAgent else { return .takenBack(by: change.author.name) }
    return work.claim.map { .takenOver(by: $0.agent) } ?? .givenUp
  }

  private mutating func noteLoss(of change: Change) {
    guard let claiming = change.workEvent?.claiming, !claiming.resumes else { return }
    endedClaims.append(EndedClaim(claim: Claim(change, by: claiming.agent), cause: .lostInSync))
  }
}

extension Work {
  /// A sign that a change was made without knowing of an earlier one.
  enum Crossing {
    case tooLate
    /// A claim took a queue entry that is not the current one.
    case otherQueueEntry(UUID)
    case moveWithoutClaim(handle: String)
    /// An undo takes back the step that queued the task, which this claim has taken since.
    case undoesClaim(Claim)
  }

  /// Returns nil if the change fits the task as it is. One that names no request and no claim always does.
  func crossing(with change: Change, status: Status) -> Crossing? {
    let context = change.context
    if let request = change.repliesTo {
      return request == (change.workEvent?.isAnswer == true ? question?.id : handoff?.id) ? nil : .tooLate
    }
    if let claim, let entry = claim.queueEntry, context.undoes.contains(entry) { return .undoesClaim(claim) }
    guard let handle = context.claim else { return nil }
    let isCurrent = liveClaim?.handle == handle
    let holds = isCurrent && queue == nil
    switch change.workEvent {
    case .claim(let claiming):
      let isFree = (claim == nil || claim?.id == claiming.previous) && (!status.isTerminal || claiming.reopens)
      guard claiming.resumes ? isCurrent : isFree else { return .tooLate }
      return claiming.queueEntry.flatMap { $0 == queue?.id ? nil : .otherQueueEntry($0) }
    case .ask, .release: return holds ? nil : .tooLate
    default:
      if !isCurrent, context.code?.place != nil, change.newStatus == nil { return .tooLate }
      let isMove = change.newStatus != nil || change.isHandoff
      return isMove && !holds ? .moveWithoutClaim(handle: handle) : nil
    }
  }
}
