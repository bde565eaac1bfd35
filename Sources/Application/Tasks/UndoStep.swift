import TransitDomain

/// What it takes to revert one write, to however many tasks.
package struct UndoStep: Equatable, Sendable {
  struct Part: Equatable {
    let taskID: UUID
    /// The write's changes to the task, in order.
    var changeIDs: [UUID] = []
    var previous: [TaskField] = []
  }

  private(set) var parts: [Part] = []
  package private(set) var changeIDs: Set<UUID> = []

  /// Nil for a write that changed no field, such as a comment.
  package init?(_ outcomes: [TaskService.Outcome]) {
    var positions: [UUID: Int] = [:]
    for outcome in outcomes {
      guard let change = outcome.change, !change.taskFields.isEmpty else { continue }
      changeIDs.insert(change.id)
      let position = positions[outcome.before.id] ?? parts.count
      positions[outcome.before.id] = position
      if position == parts.count { parts.append(Part(taskID: outcome.before.id)) }
      parts[position].changeIDs.append(change.id)
      let known = parts[position].previous.map(\.key)
      // A move may end a claim or a place in the queue without saying so.
      let endsWork = change.workEvent == nil && outcome.before.work.json != outcome.after.summary.work.json
      let replaced = (change.taskFields + (endsWork ? [.work(.release)] : [])).compactMap(
        outcome.before.current)
      parts[position].previous += replaced.filter { !known.contains($0.key) }
    }
    if parts.isEmpty { return nil }
  }
}
