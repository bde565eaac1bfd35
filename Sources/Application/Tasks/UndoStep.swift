import TransitDomain

/// What it takes to revert one write, to however many tasks.
package struct UndoStep: Equatable, Sendable {
  struct Part: Equatable {
    let taskID: UUID
    /// The write's changes to the task, in order.
    var changeIDs: [UUID] = []
    var previous: [TaskField] = []

    /// Throws if someone else has since written to what the undo would put back, or an agent has acted on the step.
    func checkNothingBuildsOnIt(in task: TaskRecord, own: Set<UUID>) throws(TransitError) {
      let keys = Set(previous.map(\.key))
      for change in task.changes.drop(while: { $0.id != changeIDs.first })
      where !own.contains(change.id) && !change.context.isRestatement {
        // A claim may leave the status as it is, and still builds on it.
        let claims = change.workEvent?.isClaim == true && keys.contains(TaskField.Kind.status.rawValue)
        guard let field = change.taskFields.first(where: { keys.contains($0.key) || claims }) else { continue }
        let conflict: Conflict =
          change.workEvent?.agent.map { .cannotUndoAfterAgent($0, holdsTask: task.summary.work.claim != nil) }
          ?? .cannotUndo(field: field.title, author: change.author.name)
        throw .conflict(conflict, task: task.summary.label)
      }
    }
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
      let endsWork = change.workEvent == nil && outcome.before.work.restorable != outcome.after.summary.work.restorable
      let replaced = (change.taskFields + (endsWork ? [.work(.release)] : [])).compactMap(
        outcome.before.current)
      parts[position].previous += replaced.filter { !known.contains($0.key) }
    }
    if parts.isEmpty { return nil }
  }
}
