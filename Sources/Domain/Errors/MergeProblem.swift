/// Why a task's code was not merged. The base branch is as it was.
package enum MergeProblem: Equatable, Sendable {
  /// Where a task that conflicts has been sent.
  package enum Recipient: Sendable { case agent, queue }

  case notReviewable(task: String, Status)
  case switchedOff(project: String)
  case nothingToMerge(task: String, Status)
  /// The approved code is neither on the base branch nor on the task's branch any more.
  case workIsGone(task: String)
  case noBase(configured: String?)
  case oldGit
  /// The code is not what was handed over or shown. `now` is what it is instead.
  case codeChanged(task: String, now: CodeVersion)
  case wrongCommit(task: String, given: String, latest: String)
  case conflicts(task: String, base: String, paths: [String], sentTo: Recipient?)
  case checkFailed(task: String, base: String, output: String)
  case unapprovedWork(task: String, others: [String])
  case uncommitted(task: String, paths: [String], place: String)
  /// The merge would overwrite the user's own uncommitted files.
  case filesInTheWay(paths: [String], folder: String)
  /// `operation` is a word such as "rebase".
  case operationInProgress(operation: String, folder: String)
  case indexLocked(path: String)
  case baseKeepsMoving(String)
  case baseDiverged(base: String, remote: String)
  case noRemote(folder: String)
  case remoteFailed(remote: String, isPush: Bool, reason: String)
  case commandFailed(status: Int, output: String)
  /// Git would not make the commit or move the branch. `reason` is git's own description.
  case refusedByGit(reason: String)

  var code: TransitError.Code {
    switch self {
    case .switchedOff, .nothingToMerge, .workIsGone, .noBase, .oldGit, .noRemote, .commandFailed: .invalidInput
    default: .statusConflict
    }
  }
}
