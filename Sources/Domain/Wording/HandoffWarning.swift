/// Tells an agent that its handoff may not show the work that it did.
package enum HandoffWarning: Equatable, Sendable {
  case noChanges(folder: String)
  case notRecorded(reason: String)

  package var message: String {
    switch self {
    case .noChanges(let folder):
      "No changes were found in \(folder). If you worked in another folder, hand over again from there, or pass it as cwd."
    case .notRecorded(let reason): "The code could not be recorded with the handoff. \(reason)"
    }
  }
}

extension CodeRecord.Place {
  /// Tells an agent that has just claimed a task where the earlier work on it is.
  package var noteForNextAgent: String {
    let parts = [branch.map { "on the branch " + $0 }, worktree.map { "in " + $0 }, machine.map { "on " + $0 }]
    return
      "transit: The earlier work on this task is \(parts.compactMap { $0 }.joined(separator: ", ")). Go on from there."
  }
}
