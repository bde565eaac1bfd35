/// A status with the two dates that travel with it.
package struct Standing: Equatable, Sendable {
  package let status: Status
  package let changed: Timestamp
  package let completed: Timestamp?

  /// For reading stored values. New values come from `StatusEngine`.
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

  /// The standing after a move, or nil if the task has that status already.
  /// The date of the change goes back only from one that a wrong clock gave. The completion date is always `now`, so
  /// that one date in the future cannot keep a task on the board and out of reports.
  package static func move(_ current: Standing, to status: Status, at now: Timestamp) -> Standing? {
    guard status != current.status else { return nil }
    return Standing(
      status: status, changed: current.changed.advanced(to: now), completed: status.isTerminal ? now : nil)
  }
}
