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
    case .oldGit: "Merging needs git 2.38 or later. Upgrade git, or merge the branch yourself."
    case .codeChanged(let task, _): "The code of \(task) has changed since it was handed over."
    case .wrongCommit(let task, let given, let latest):
      "The latest commit of \(task) is \(latest.shortHash), not \(given.quoted). Look at its diff again."
    case .conflicts(let task, let base, let paths, let recipient):
      "\(task) conflicts with \(base) in \(paths.listed). " + Self.nextStep(afterSendingTo: recipient)
    case .checkFailed(let task, let base, let output):
      "The check fails on \(task) merged into \(base), so nothing was merged." + Self.end(of: output)
    case .unapprovedWork(let task, let others):
      "Merging \(task) would also merge work from \(others.listed) that you have not approved. Review that first."
    case .uncommitted(let task, let paths, let place):
      "\(task) has uncommitted files in \(place): \(paths.listed). Commit or remove them, and merge again."
    case .filesInTheWay(let paths, let folder):
      "The merge would overwrite your uncommitted files in \(folder): \(paths.listed). Commit or stash them first."
    case .operationInProgress(let operation, let folder):
      "A \(operation) is in progress in \(folder). Finish or abort it, and merge again."
    case .indexLocked(let path): "Git's index is locked. If no git command is running, delete \(path) and merge again."
    case .baseKeepsMoving(let base): "\(base) kept moving during the merge, so nothing was merged. Try again."
    case .baseDiverged(let base, let remote):
      "\(base) and \(remote)/\(base) each have commits that the other lacks. Pull first, and merge again."
    case .noRemote(let folder): "The project has push: true in config.yml, but \(folder) has no remote."
    case .remoteFailed(let remote, let isPush, let reason):
      "The \(isPush ? "push to" : "fetch from") \(remote) failed. Git said: \(reason)"
    case .commandFailed(let status, let output):
      "The merge command in config.yml ended with status \(status)." + Self.end(of: output)
    case .refusedByGit(let reason): "Git refused the merge: \(reason.asSentence)"
    }
  }

  private static func nextStep(afterSendingTo recipient: Recipient?) -> String {
    switch recipient {
    case .agent: "It went back to its agent."
    case .queue: "It went back to the queue, because no agent is waiting for it."
    case nil: "Rebase its branch, and merge again."
    }
  }

  private static func end(of output: String) -> String {
    output.isBlank ? "" : "\n\n" + output.trimmed.lines.suffix(outputLines).joined(separator: "\n")
  }
}
