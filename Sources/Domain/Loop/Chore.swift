/// What Transit itself is doing with a task. Until that ends, the task does not need the user.
package enum Chore: String, Sendable {
  /// A handoff is being checked, and goes back to its agent if it fails or conflicts.
  case checking
  case merging
  /// The agent's program has ended, and its window is recording how.
  case ending
  /// The agent has crashed, and a runner is about to start it again.
  case restarting

  package var title: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
}
