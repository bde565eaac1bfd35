/// Why a task's code cannot be found on this machine.
package enum MissingCode: Equatable, Sendable {
  case noBranchNamed(task: String)
  case onAnotherMachine(branch: String, machine: String, worktree: String?)
  case noCheckout(branch: String, project: String, worktree: String?)
  /// The repository has no commit yet.
  case noCommit(folder: String)
  case cannotFetch(branch: String, machine: String, reason: String)
  case brokenWorktree(String)
  case noSuchBranch(String, folder: String)
}
