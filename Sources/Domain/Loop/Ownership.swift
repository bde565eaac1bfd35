/// The one rule for who may change a task that an agent holds.
///
/// Every write to an existing task passes through `permission(for:)`, whichever front end it came from:
///
/// - The user and Transit may do anything, and so may the holder.
/// - An agent whose claim has ended may comment, edit and claim again. It may not hand over, finish, report or ask.
/// - Any other agent or script may move, comment and edit, and the holder is told. It may not claim a held task, and a
///   move to In Progress is a claim.
package struct Ownership {
  /// What the caller is to the task.
  package enum Role: Equatable {
    case notAnAgent
    case holder(Claim)
    /// The claim is the caller's, and must be resumed: the work was sent back, or the caller's process has restarted.
    case returning(Claim)
    case former(EndedClaim)
    case other
    /// The caller passes a handle that is not one of this task's.
    case foreignHandle
  }

  /// What a write does, as far as ownership cares.
  package enum Step: Equatable {
    /// A comment, or a change to anything but the status.
    case edit
    case move(to: Status)
    case claim
    /// Reporting progress, asking a question, or giving up.
    case work
    /// Hearing the user's reply.
    case listen
  }

  /// In what capacity an allowed write is made.
  package enum Permission: Equatable {
    case asOutsider
    case asHolder(Claim)
    case byResuming(Claim)
    case byClaiming
  }

  package let role: Role
  private let task: TaskSummary
  private let passesHandle: Bool
  private let now: Timestamp

  /// - Parameters:
  ///   - caller: Nil for the user and for Transit.
  ///   - conversation: Is read only for an agent that does not hold the task.
  package init(of task: TaskSummary, by caller: Caller?, at now: Timestamp, conversation: () throws -> Conversation)
    rethrows
  {
    self.task = task
    self.now = now
    passesHandle = caller?.handle != nil
    role = try caller.map { try Self.role(of: $0, in: task, conversation) } ?? .notAnAgent
  }

  /// The caller's own claim on the task, whether or not it has ended.
  package var claim: Claim? {
    switch role {
    case .holder(let claim), .returning(let claim): claim
    case .former(let ended): ended.claim
    case .notAnAgent, .other, .foreignHandle: nil
    }
  }

  /// Returns how the step is allowed, or throws the conflict that refuses it.
  package func permission(for step: Step) throws(TransitError) -> Permission {
    do throws(Conflict) { return try decide(step) } catch { throw .conflict(error, task: task.fullLabel) }
  }

  /// Whether a claim that names no task may take this one.
  package var mayClaim: Bool { (try? decide(.claim)) != nil }

  /// Whether the caller may hear the replies on this task.
  package var mayListen: Bool { (try? decide(.listen)) != nil }

  private static func role(of caller: Caller, in task: TaskSummary, _ conversation: () throws -> Conversation) rethrows
    -> Role
  {
    if let claim = task.work.liveClaim, caller.owns(claim) {
      return task.work.claim == nil || claim.agent.hasEnded ? .returning(claim) : .holder(claim)
    }
    if let ended = try endedClaim(of: caller, in: conversation()) { return .former(ended) }
    return caller.handle == nil ? .other : .foreignHandle
  }

  private static func endedClaim(of caller: Caller, in conversation: Conversation) -> EndedClaim? {
    if let handle = caller.handle { return conversation.endedClaims.last { $0.claim.handle == handle } }
    guard let ended = conversation.endedClaims.last(where: { !$0.claim.isStarted && caller.isSame(as: $0.claim.agent) })
    else { return nil }
    // A script that only ever handed the task over, or finished it itself, has had nothing taken from it.
    return ended.claim.isByHandoff || ended.cause == .finishedByHolder ? nil : ended
  }

  private func decide(_ step: Step) throws(Conflict) -> Permission {
    switch (role, step) {
    case (.notAnAgent, _): return .asOutsider
    case (_, .claim): return try claiming()
    case (.holder(let claim), _): return .asHolder(claim)
    case (.returning(let claim), .edit): return .asHolder(claim)
    case (.returning(let claim), _): return .byResuming(claim)
    case (_, .edit): return .asOutsider
    case (.foreignHandle, _): throw .unknownHandle
    case (.former(let ended), _): return try decide(step, after: ended)
    case (.other, .move(let status)): return try moving(to: status)
    case (.other, .listen): return .asOutsider
    case (.other, .work):
      if task.status.isTerminal { throw .finished(task.status) }
      if let holder = task.work.claim { throw .held(by: holder.agent) }
      return .asOutsider
    }
  }

  private func decide(_ step: Step, after ended: EndedClaim) throws(Conflict) -> Permission {
    let refusal = Conflict.claimEnded(ended.cause, holder: task.work.claim?.agent)
    guard task.work.liveClaim == nil else { throw refusal }
    switch (step, ended.cause) {
    case (.listen, .approved), (.listen, .finished), (.listen, .finishedByHolder): return .asOutsider
    case (.listen, .takenBack), (.listen, .givenUp):
      guard !passesHandle else { throw refusal }
      return .asOutsider
    case (.move(let status), _):
      if task.status.isTerminal || status.isTerminal || status.isHandoff { throw refusal }
      return status == .inProgress ? .byClaiming : .asOutsider
    default: throw refusal
    }
  }

  private func claiming() throws(Conflict) -> Permission {
    if task.status.isTerminal { throw .finished(task.status) }
    switch role {
    case .holder(let claim), .returning(let claim):
      if passesHandle { return .byResuming(claim) }
      // Without the handle, this may be another subagent of the same server. If the holder passes its handle, it is.
      if claim.hasPassedHandle { try checkIsFree() }
    default: try checkIsFree()
    }
    return .byClaiming
  }

  /// Handles another agent's move. Moving to In Progress claims the task, and so does handing over an unclaimed one.
  private func moving(to status: Status) throws(Conflict) -> Permission {
    let claim = task.work.liveClaim
    if status == .inProgress {
      if claim?.isByHandoff != true { try checkIsFree() }
      return status == task.status && claim == nil ? .asOutsider : .byClaiming
    }
    let isUnclaimed = claim?.agent.hasEnded ?? true
    return status.isHandoff && status != task.status && isUnclaimed ? .byClaiming : .asOutsider
  }

  private func checkIsFree() throws(Conflict) {
    if let holder = task.work.claim?.agent, !holder.hasEnded { throw .held(by: holder) }
    if let reserved = task.work.reservation(at: now)?.claim { throw .reserved(for: reserved.agent) }
  }
}
