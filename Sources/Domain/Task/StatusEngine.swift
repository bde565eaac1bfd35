/// A task's status, with the date of its last status change and the date of its completion.
package struct Standing: Equatable, Sendable {
  package let status: Status
  package let changed: Timestamp
  package let completed: Timestamp?

  /// Recreates a stored value. Use `StatusEngine` to make a new one.
  package init(status: Status, changed: Timestamp, completed: Timestamp?) {
    self.status = status
    self.changed = changed
    self.completed = completed
  }
}

/// The one place that decides what a status change does.
package enum StatusEngine {
  /// Where a restored task goes.
  package static let restoredStatus: Status = .idea

  package static func initial(at now: Timestamp) -> Standing { Standing(status: .idea, changed: now, completed: nil) }

  /// Returns the standing after a move, or nil if the task has that status already.
  ///
  /// The date of the change never goes back, unless the old one is more than a day ahead and so came from a wrong
  /// clock. The completion date is always `now`, so that a future date cannot keep a task on the board and out of
  /// reports.
  package static func move(_ current: Standing, to status: Status, at now: Timestamp) -> Standing? {
    guard status != current.status else { return nil }
    return Standing(
      status: status, changed: current.changed.advanced(to: now), completed: status.isTerminal ? now : nil)
  }
}
