/// Why a write came too late: someone else, or another step, got to the task first.
package enum Conflict: Equatable, Sendable {
  case wrongStatus(actual: Status, expected: Status)
  case descriptionChanged
  case changedSinceShown(now: Status)
  case finished(Status)
  case held(by: Agent)
  case reserved(for: Agent)
  case takenBack(by: String)
  case lostInSync
  case noOpenQuestion
  case notAHandoff(Status)
  case cannotQueueHandoff(Status)
  case cannotQueueHeld(by: Agent)
  case cannotUnqueueHeld(by: Agent)
  /// An undo would overwrite what this author has done to the field since.
  case cannotUndo(field: String, author: String)
}
