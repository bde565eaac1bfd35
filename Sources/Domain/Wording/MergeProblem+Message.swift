extension MergeProblem {
  /// How many lines of a command's output a message shows.
  private static let outputLines: Int = 12

  var message: String {
    switch self {
    case .notReviewable(let task, let status):
      "\(task) has the status \(status.rawValue). Only a task that is ready for review or done can be merged."
    case .switchedOff(let project): "Merging is off for \(project) in config.yml. Approve the task instead."
    case .nothingToMerge(let task, .done): "\(task) is done, and has no changes to merge."
    case .nothingToMerge(let task, _): "\(task) has no changes to merge. Approve it instead."
    case .workIsGone(let task):
      "The branch of \(task) no longer holds the code that you approved. Restore the branch, or dismiss the item."
    case .noBase(let name?): "The base branch \(name.quoted) does not exist. Create it, or change base in config.yml."
    case .noBase(nil): "No base branch was found. Set base for this project in config.yml."
    case .notMerged(let task, let base):
      "\(base) does not have the latest code of \(task), so there is nothing to revert."
    case .revertSteps(let task, let steps):
      "The code of \(task) is in its steps. Revert \(steps.listed), the last one first."
    case .revertConflicts(let task, let base, let paths):
      "Later work on \(base) has changed the same lines as \(task) in \(paths.listed). Revert that first, or use `git revert`."
    case .cannotRevertHere(let project):
      "Transit has not moved the base branch of \(project) itself. Revert the code in the way that it was merged, such as on GitHub."
    case .codeChanged(let task, _): "The code of \(task) has changed since you last saw it."
    case .wrongCommit(let task, let given, let latest):
      "The latest commit of \(task) is \(latest.shortHash), not \(given.quoted). Look at its diff again."
    case .conflicts(let task, let base, let paths, let recipient):
      "\(task) conflicts with \(base) in \(paths.listed). " + Self.nextStep(afterSendingTo: recipient)
    case .checkFailed(let subject, let output):
      "The check fails on \(subject), so nothing was changed." + Self.end(of: output)
    case .prepareFailed(let output):
      "The prepare command in config.yml has failed, so nothing was changed. Fix it, and try again."
        + Self.end(of: output)
    case .unapprovedWork(let task, let others):
      "Merging \(task) would also merge work from \(others.listed) that you have not approved. Review that first, or have it taken out of this branch."
    case .uncommitted(let task, let paths, let place):
      "\(task) has uncommitted files in \(place): \(paths.listed). Commit or remove them there, or send the task back."
    case .wouldPublish(let task, let count, let branches):
      "\(task) is built on \(count.counting("commit")) of \(branches.listed) that the remote does not have, and Transit "
        + "publishes only a task's own. Push those yourself, or rebase the task onto the remote's base branch."
    case .wouldPublishIgnored(let task, let paths):
      "The commits of \(task) hold ignored files from prepare or .worktreeinclude, which may be secret: \(paths.listed). "
        + "Send it back to have them taken out of every commit."
    case .builtOnPullRequest(let task, let other, let pullRequest):
      "\(task) is built on \(other), whose pull request \(pullRequest.label) is still open. Merge it after that."
    case .needsRebase(let task, let base, let recipient):
      "\(task) is built on commits that \(base) has squashed or dropped. " + Self.nextStep(afterSendingTo: recipient)
    case .squashWouldHide(let task, let branch):
      "A squash of \(task) would swallow commits of \(branch) that your copy lacks. Pull first, and merge again."
    case .mixedWithDroppedCommits(let task, let base):
      "Merging \(task) would bring back commits that \(base) does not have any more. Rebase it onto \(base) without them."
    case .unpushedSubmodule(let path, let commit, let reason):
      "The submodule \(path) is at \(commit.shortHash), which could not be fetched from its remote. "
        + "Push that commit, and merge again." + Self.words(reason)
    case .operationInProgress(let operation, let folder):
      "A \(operation) is in progress in \(folder). Finish or abort it, and merge again."
    case .checkedOutTwice(let base, let folders):
      "\(base) is checked out in \(folders.listed), and git can update only one. Switch the others to another branch."
    case .checkoutUnknown(let base, let folder):
      "\(base) is checked out in a folder that \(folder) does not name. Run `transit project link` in that folder."
    case .baseKeepsMoving(let base): "\(base) kept moving during the merge, so nothing was merged. Try again."
    case .baseNotPushed(let base, let remote):
      "\(remote) has no branch \(base), and Transit publishes only a task's own commits. Push \(base) yourself first."
    case .noRemote(let folder): "The task's code is to be pushed, but \(folder) has no remote."
    case .remoteFailed(let remote, let isPush, let reason, _):
      "The \(isPush ? "push to" : "fetch from") \(remote) failed. Fix the cause, and try again." + Self.words(reason)
    case .protectedBase(let task, let base, let reason):
      "\(base) is protected, so nothing was merged. Open a pull request with `transit merge \(task) --pr`, or set "
        + "merge: pr for this project in config.yml." + Self.words(reason)
    case .notPublished(let task, let reason): "The branch of \(task) was not pushed. " + reason
    case .gitHubFailed(let reason), .pullRequestHeld(let reason): reason
    case .commandFailed(let status, let output):
      "The merge command in config.yml ended with status \(status)." + Self.end(of: output)
    case .commitRefused(_, let reason, wantsTerminal: true):
      "Git could not make the commit. If it needs a passphrase, run the command in a terminal." + Self.words(reason)
    case .commitRefused(_, let reason, wantsTerminal: false):
      "Git or one of your hooks refused the commit. Fix the cause, give another message with -m, or skip the hooks "
        + "with --no-verify." + Self.words(reason)
    case .baseNotMoved(let base, let folder, let reason):
      "Git could not move \(base)\(folder.map { " in " + $0 } ?? ""), so nothing was changed. Fix the cause, and try again."
        + Self.words(reason)
    case .refusedByGit(let reason):
      "Git has failed, so nothing was changed. Fix the cause, and try again." + Self.words(reason)
    }
  }

  private static func nextStep(afterSendingTo recipient: Recipient?) -> String {
    switch recipient {
    case .agent: "It went back to its agent."
    case .queue: "It went back to the queue, because no agent is waiting for it."
    case nil: "Rebase its branch, and merge again."
    }
  }

  /// A reason can stand anywhere in what git says, so only the middle of a very long answer is cut.
  static func words(_ reason: String) -> String {
    let lines = reason.trimmed.lines
    return "\n\n" + (lines.count > 60 ? lines.prefix(30) + ["…"] + lines.suffix(30) : lines).joined(separator: "\n")
  }

  private static func end(of output: String) -> String {
    output.isBlank ? "" : "\n\n" + output.trimmed.lines.suffix(outputLines).joined(separator: "\n")
  }
}
