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
  case notMerged(task: String, base: String)
  case revertSteps(task: String, steps: [String])
  case revertConflicts(task: String, base: String, paths: [String])
  /// The project does not let Transit move its base branch.
  case cannotRevertHere(project: String)
  /// The code is not what was handed over or shown. `now` is what it is instead.
  case codeChanged(task: String, now: CodeVersion)
  case wrongCommit(task: String, given: String, latest: String)
  case conflicts(task: String, base: String, paths: [String], sentTo: Recipient?)
  /// `subject` says what was checked, such as "T-42 merged into main".
  case checkFailed(subject: String, output: String)
  case prepareFailed(output: String)
  case unapprovedWork(task: String, others: [String])
  case uncommitted(task: String, paths: [String], place: String)
  case wouldPublish(task: String, count: Int, of: [String])
  case wouldPublishIgnored(task: String, paths: [String])
  case builtOnPullRequest(task: String, other: String, PullRequest)
  /// A pull request would show commits that the base branch has squashed or dropped.
  case needsRebase(task: String, base: String, sentTo: Recipient?)
  case squashWouldHide(task: String, branch: String)
  case mixedWithDroppedCommits(task: String, base: String)
  case unpushedSubmodule(path: String, commit: String, reason: String)
  /// `operation` is a word such as "rebase".
  case operationInProgress(operation: String, folder: String)
  case checkedOutTwice(base: String, folders: [String])
  case checkoutUnknown(base: String, gitFolder: String)
  case baseKeepsMoving(String)
  case baseNotPushed(base: String, remote: String)
  case noRemote(folder: String)
  case remoteFailed(remote: String, isPush: Bool, reason: String, wantsTerminal: Bool)
  /// The remote takes no push to the base branch. `reason` is in its own words.
  case protectedBase(task: String, base: String, reason: String)
  /// The task's branch was not pushed. `reason` is a sentence, as in the next two.
  case notPublished(task: String, reason: String)
  case gitHubFailed(reason: String)
  /// The pull request has gone back to its agent, or needs the user.
  case pullRequestHeld(reason: String)
  case commandFailed(status: Int, output: String)
  /// Git or a hook would not make the commit with this message. `reason` is in their own words, as in the next two.
  case commitRefused(message: String, reason: String, wantsTerminal: Bool)
  case baseNotMoved(base: String, folder: String?, reason: String)
  case refusedByGit(reason: String)

  /// Whether the same step might succeed if git could ask for a passphrase.
  package var wantsTerminal: Bool {
    switch self {
    case .remoteFailed(_, _, _, let wantsTerminal), .commitRefused(_, _, let wantsTerminal): wantsTerminal
    default: false
    }
  }

  var code: TransitError.Code {
    switch self {
    case .switchedOff, .nothingToMerge, .workIsGone, .noBase, .notMerged, .cannotRevertHere, .noRemote, .commandFailed:
      .invalidInput
    default: .statusConflict
    }
  }
}
