/// An agent's hold on a task.
package struct Claim: Equatable, Sendable {
  /// The change that made the claim, or that last resumed it.
  package let id: UUID
  /// A short text that lets any process act as the holder. It stays the same when the claim is resumed.
  package let handle: String
  package var agent: Agent
  package let since: Timestamp
  /// When the agent last wrote, or was given something to go on with.
  package var lastSeen: Timestamp
  package var activity: String?
  /// The queue entry that the claim took, if the task was queued.
  var queueEntry: UUID?
  /// Whether the agent got the task only by handing it over, as a commit hook does. Such a claim gives way easily.
  var isByHandoff: Bool = false
  /// Whether the agent has ever passed the handle. If so, a claim without it comes from another subagent.
  var hasPassedHandle: Bool = false
  /// Set from when the agent stops until its next change, or until the task is handed over.
  package var pause: Pause?
  /// For an agent on another machine, when this machine last pulled. It is never stored.
  package var knownUntil: Timestamp?
  /// For an agent on this machine, the oldest request that waits for the user's permission. It is never stored.
  package var request: PermissionRequest?

  package var needsPermission: Bool { request != nil || pause?.reason == .permission }

  /// Whether Transit itself has started the agent. Such an agent works on this one task, and always has the handle.
  package var isStarted: Bool { Self.isStarted(handle) }

  package static func newHandle(isStarted: Bool = false) -> String { (isStarted ? "run-" : "") + UUID().shortText }

  /// The handle itself says so, which lets a call be recognised even after its claim has ended.
  package static func isStarted(_ handle: String?) -> Bool { handle?.hasPrefix("run-") == true }
}

/// A claim that is over, and how that came about.
package struct EndedClaim: Equatable, Sendable {
  package enum Cause: Equatable, Sendable {
    case approved
    /// Someone other than the holder moved the task to Done or Abandoned.
    case finished(Status, by: String)
    case finishedByHolder
    /// The user released the task, queued it again, or undid the step that gave it to the agent.
    case takenBack(by: String)
    case givenUp
    case takenOver(by: Agent)
    /// The claim crossed with a change on another machine, and that change stands.
    case lostInSync
  }

  package let claim: Claim
  package let cause: Cause
}
