import GitKit
import TransitDomain

/// Where a task's code is on this machine.
struct CodeSource {
  var repository: Repository
  let branches: Branches
  let base: BaseBranch?
  let branch: String?
  /// The task's latest commit.
  let commit: String
  /// The folder whose uncommitted files belong to the task, if there is one.
  var worktree: String?
  /// Set if the branch no longer stands for this task, so that the code is what was handed over.
  var recorded: CodeVersion?

  var isOnBase: Bool { branch != nil && branch == base?.name }
}
