/// Why a write came too late: someone else, or another step, got to the task first.
package enum Conflict: Error, Equatable, Sendable {
  case wrongStatus(actual: Status, expected: Status)
  case descriptionChanged
  case changedSinceShown(now: Status)
  case finished(Status)
  case held(by: Agent)
  case reserved(for: Agent)
  /// The caller had a claim, which is over. Another agent may hold the task now.
  case claimEnded(EndedClaim.Cause, holder: Agent?)
  case unknownHandle
  /// An agent has tried a step that only the user takes.
  case onlyForUser(step: String)
  /// An agent has passed on the word to queue a task that it had queued itself.
  case queuedBySameAgent
  case noOpenQuestion
  /// The task's steps are built in its place.
  case hasSteps
  /// The spec is not the version that `transit show` last printed.
  case specChanged
  /// A request for permission is no longer open.
  case requestIsOver
  /// An agent that Transit started for one task has asked for another.
  case startedForAnotherTask
  case notAHandoff(Status)
  case hasPullRequest(PullRequest)
  case cannotQueueFinished(Status)
  case cannotQueueHandoff(Status)
  case cannotQueueHeld(by: Agent)
  case cannotUnqueueHeld(by: Agent)
  /// An undo would overwrite what this author has done to the field since.
  case cannotUndo(field: String, author: String)
  case cannotUndoAfterMerge
  case notYourComment
  /// An agent has built on the step since. `isClaim` says whether it did so by claiming the task.
  case cannotUndoAfterAgent(Agent, isClaim: Bool, holdsTask: Bool)
}
