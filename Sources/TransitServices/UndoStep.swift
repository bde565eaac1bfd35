import TransitCore

/// What it takes to revert one write.
package struct UndoStep: Equatable, Sendable {
  package let taskID: UUID
  package let changeID: UUID
  package let previous: [TaskField]

  /// Nil for a write that changed no field, such as a comment.
  package init?(_ outcome: TaskService.Outcome) {
    guard let change = outcome.change, !change.taskFields.isEmpty else { return nil }
    taskID = outcome.before.id
    changeID = change.id
    previous = change.taskFields.compactMap(outcome.before.summary.current)
  }
}
