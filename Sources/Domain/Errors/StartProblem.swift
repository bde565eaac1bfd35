/// Why an agent cannot be started on a task.
package enum StartProblem: Equatable, Sendable {
  case noProgram
  case programMissing(String)
  case unknownAgent(String, known: [String])
  case noCheckout(project: String)
  case noBase(project: String, configured: String?)
  case branchExists(String, checkout: String)
  case folderExists(String)
  /// The task's earlier branch is checked out in the user's own checkout.
  case branchInUse(String, checkout: String, task: String)
  case branchShared(String, with: String, task: String)
  case workElsewhere(branch: String, machine: String)
  /// An earlier task was merged, but not into the base branch that this machine has.
  case baseHasDiverged(task: String, base: String)
  case lacksEarlierWork(task: String, base: String)
  /// This machine has a worktree from a claim that lost, and the handoff came from another machine.
  case staleWorktree(path: String, task: String)
  case worktreeFailed(path: String, output: String)
  case prepareFailed(status: Int, output: String)
  case tmuxFailed(String)
  case runnerEnded
  case finished(task: String)
  /// The window has given the task up. The text is its reason.
  case gaveUp(task: String, reason: String)

  /// What a program has printed. It can hold secrets, so it is not a part of the message, which is synced.
  package var output: String? {
    switch self {
    case .worktreeFailed(_, let output), .prepareFailed(_, let output): output
    default: nil
    }
  }
}
