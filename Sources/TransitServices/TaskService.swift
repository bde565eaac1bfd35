import TransitCore
import TransitStore

/// Every write to a task goes through here.
package struct TaskService: Sendable {
  /// What a write did.
  package struct Outcome: Equatable, Sendable {
    package let before: TaskRecord
    package let after: Located<TaskRecord>
    /// Nil if nothing needed to change.
    package let change: Change?
  }

  /// The result of saving a form.
  package enum FormOutcome: Equatable, Sendable {
    case saved(Outcome)
    /// Someone else changed these fields since the form opened, and nothing was written.
    case conflict(theirs: [TaskField], current: TaskRecord)
  }

  let store: Store
  let numbers: DisplayIDAllocator

  package init(store: Store, numbers: DisplayIDAllocator) {
    self.store = store
    self.numbers = numbers
  }

  @discardableResult
  package func create(_ draft: NewTask, by author: Author) throws(TransitError) -> Located<TaskRecord> {
    let draft = try draft.validated()
    return try store.write { transaction in
      let project = try transaction.snapshot.project(draft.project, receiving: nil)
      let id = transaction.newTaskID()
      let fields = draft.assignments(
        id: id, number: try numbers.number(in: transaction), projectID: project.id, at: transaction.now)
      return try located(id, [transaction.record(.task(id, fields), by: author)], in: transaction)
    }
  }

  /// - Parameter expected: The status that the task must have now, or else nothing changes.
  @discardableResult
  package func update(
    _ reference: TaskReference, _ edit: TaskEdit, ifStatus expected: Status? = nil, by author: Author
  ) throws(TransitError) -> Outcome {
    try store.write { transaction in
      let task = try transaction.snapshot.resolve(reference).task
      let assignments = try edit.assignments(for: task, in: transaction)
      let comment = try edit.comment.map(Limits.comment)
      if let expected, expected != task.summary.status {
        throw TransitError.wrongStatus(task: task.summary.fullLabel, actual: task.summary.status, expected: expected)
      }
      return try apply(assignments, comment: comment, to: task, by: author, in: transaction)
    }
  }

  /// Sends a finished task back to the start, if it still has the status that the caller saw.
  @discardableResult
  package func restore(_ reference: TaskReference, from seen: Status = .abandoned, by author: Author)
    throws(TransitError) -> Outcome
  {
    try update(reference, TaskEdit(status: StatusEngine.restoredStatus), ifStatus: seen, by: author)
  }

  /// Saves an edit that was made while looking at `base`, unless it would overwrite a change that came since.
  package func save(_ edit: TaskEdit, basedOn base: TaskRecord, by author: Author) throws(TransitError) -> FormOutcome {
    try store.write { transaction in
      let task = try transaction.snapshot.resolve(.id(base.id)).task
      let assignments = try edit.assignments(for: task, in: transaction)
      let theirs = assignments.compactMap {
        task.summary.current($0) == base.summary.current($0) ? nil : task.summary.current($0)
      }
      guard theirs.isEmpty else { return .conflict(theirs: theirs, current: task) }
      return .saved(try apply(assignments, to: task, by: author, in: transaction))
    }
  }

  /// Puts back the values, dates included, that an earlier write replaced. Reverting the result redoes it.
  /// - Parameter own: The changes of whoever asks. A later change to the same fields by anyone else refuses the revert.
  package func revert(_ step: UndoStep, own: Set<UUID>, by author: Author) throws(TransitError) -> Outcome {
    try store.write { transaction in
      let task = try transaction.snapshot.resolve(.id(step.taskID)).task
      let keys = Set(step.previous.map(\.key))
      for change in task.changes.drop(while: { $0.id != step.changeID }) where !own.contains(change.id) {
        guard let field = change.taskFields.first(where: { keys.contains($0.key) }) else { continue }
        throw TransitError.changedSince(task: task.summary.label, field: field.title, author: change.author.name)
      }
      return try apply(step.previous.filter { task.summary.current($0) != $0 }, to: task, by: author, in: transaction)
    }
  }

  private func apply(
    _ assignments: [TaskField], comment: String? = nil, to task: TaskRecord, by author: Author,
    in transaction: Transaction
  ) throws -> Outcome {
    let isNeeded = !assignments.isEmpty || comment != nil
    let change = isNeeded ? transaction.record(.task(task.id, assignments), by: author, comment: comment) : nil
    return Outcome(
      before: task, after: try located(task.id, task.changes + [change].compactMap { $0 }, in: transaction),
      change: change)
  }

  private func located(_ id: UUID, _ changes: [Change], in transaction: Transaction) throws -> Located<TaskRecord> {
    let task = try required(TaskRecord(id: id, changes: changes), "created")
    return Located(task: task, project: try transaction.snapshot.project(.id(task.summary.projectID)))
  }
}
