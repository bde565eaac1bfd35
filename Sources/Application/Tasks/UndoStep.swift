import TransitDomain

/// The values needed to undo one write, which may have changed several tasks.
package struct UndoStep: Equatable, Sendable {
  struct Part: Equatable {
    let taskID: UUID
    /// The write's changes to the task, in order.
    var changeIDs: [UUID] = []
    var previous: [TaskField] = []
    var isCreation: Bool = false

    /// Throws if someone else has since written to what the undo would put back, or an agent has acted on the step.
    func checkNothingBuildsOnIt(in task: TaskRecord, own: Set<UUID>) throws(TransitError) {
      let keys = Set(previous.map(\.key))
      for change in task.changes.drop(while: { $0.id != changeIDs.first })
      where !own.contains(change.id) {
        if change.context.code?.merge != nil, keys.contains(TaskField.Kind.status.rawValue) {
          throw .conflict(.cannotUndoAfterMerge, task: task.summary.label)
        }
        // A claim depends on the status even if it does not change it, and any step of an agent's on the work so far.
        let isClaim = change.workEvent?.isClaim == true
        let needed: [TaskField.Kind] = isClaim ? [.status] : change.steppingAgent == nil ? [] : [.work]
        let isNeeded = (isCreation && change.author != .transit) || needed.contains { keys.contains($0.rawValue) }
        let written = change.taskFields + (change.comment == nil ? [] : [.comment(change.id, nil)])
        guard let field = written.first(where: { keys.contains($0.key) || isNeeded }) else { continue }
        let isHeld = task.summary.work.claim != nil
        let conflict: Conflict =
          change.steppingAgent.map { .cannotUndoAfterAgent($0, isClaim: isClaim, holdsTask: isHeld) }
          ?? .cannotUndo(field: field.noun, author: change.author.name)
        throw .conflict(conflict, task: task.summary.label)
      }
    }
  }

  private(set) var parts: [Part] = []
  package private(set) var changeIDs: Set<UUID> = []

  /// Creates the undo step for adding a task, which deletes it.
  package init(adding task: TaskRecord) {
    changeIDs = Set(task.changes.map(\.id))
    parts = [Part(taskID: task.id, changeIDs: task.changes.map(\.id), previous: [.deleted(true)], isCreation: true)]
  }

  /// Creates the undo step for a write. Returns nil if the write changed no field and added no comment.
  package init?(_ outcomes: [TaskService.Outcome]) {
    var positions: [UUID: Int] = [:]
    for outcome in outcomes {
      guard let change = outcome.change, !change.taskFields.isEmpty || change.comment != nil else { continue }
      changeIDs.insert(change.id)
      let position = positions[outcome.before.id] ?? parts.count
      positions[outcome.before.id] = position
      if position == parts.count { parts.append(Part(taskID: outcome.before.id)) }
      parts[position].changeIDs.append(change.id)
      let known = parts[position].previous.map(\.key)
      // A move can end a claim or remove the task from the queue without recording a work event.
      let endsWork = change.workEvent == nil && outcome.before.work.restorable != outcome.after.summary.work.restorable
      let replaced = (change.taskFields + (endsWork ? [.work(.release)] : [])).compactMap(
        outcome.before.current)
      // The note of a reply stays, because its agent may have read it.
      let added: [TaskField] = change.comment != nil && change.workEvent == nil ? [.comment(change.id, nil)] : []
      parts[position].previous += (replaced + added + outcome.earlierComments).filter { !known.contains($0.key) }
    }
    if parts.isEmpty { return nil }
  }
}
