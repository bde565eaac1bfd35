import TransitDomain
import TransitStore

/// Creates and changes tasks. Each call is one transaction, however many tasks it is about.
package struct TaskService: Sendable {
  /// What a write did to one task.
  package struct Outcome: Equatable, Sendable {
    package let before: TaskSummary
    package let after: StoredTask
    /// Nil if nothing needed to change.
    package let change: Change?
  }

  let runner: TransactionRunner
  let numbers: DisplayIDAllocator
  let review: ReviewService

  var store: Store { runner.store }

  @discardableResult
  package func create(_ draft: NewTask, by caller: Caller) throws(TransitError) -> DetailedTask {
    try draft.validate()
    return try store.write { transaction in
      let writer = try TaskWriter(transaction)
      let task = draft.summary(
        id: transaction.newTaskID(), number: try numbers.number(in: transaction),
        projectID: try transaction.snapshot.project(draft.project).id, at: transaction.now)
      let checked = try writer.check(new: task, adding: draft.isQueued ? [.work(.queue)] : [])
      let record = try required(
        writer.stage(checked, by: caller.author).flatMap { TaskRecord(id: task.id, changes: [$0]) }, "created")
      return DetailedTask(task: record, project: try writer.project(task.projectID), now: transaction.now)
    }
  }

  /// Applies all the updates, in order, or none.
  @discardableResult
  package func update(_ updates: [TaskUpdate], by caller: Caller) throws(TransitError) -> [Outcome] {
    try store.write { try apply(updates, by: caller, in: $0) }
  }

  /// Applies an update to each selected task, all or none. A query selects its tasks within the same transaction.
  package func update(
    _ selection: TaskSelection, by caller: Caller, _ options: WriteOptions, with update: (TaskReference) -> TaskUpdate
  ) throws(TransitError) -> [Outcome] {
    try runner.write(options) { try apply(selection.references(in: $0).map(update), by: caller, in: $0) }
  }

  /// - Parameter expected: The status that the task must have now, or else nothing changes.
  @discardableResult
  package func update(
    _ reference: TaskReference, _ edit: TaskEdit, ifStatus expected: Status? = nil, by caller: Caller
  ) throws(TransitError) -> Outcome {
    try update([TaskUpdate(reference, edit, ifStatus: expected)], by: caller)[0]
  }

  package func comment(_ text: String, on reference: TaskReference, by caller: Caller) throws(TransitError) -> (
    comment: Comment, task: TaskSummary
  ) {
    let outcome = try update(reference, TaskEdit(comment: text), by: caller)
    guard let comment = outcome.change.flatMap(Comment.init) else {
      throw .system("the comment was saved, and then could not be found")
    }
    return (comment, outcome.after.summary)
  }

  /// Puts back the values, dates included, that an earlier write replaced. Reverting the result redoes it.
  /// - Parameter own: The changes of whoever asks. A later change to the same fields by anyone else refuses the revert.
  package func revert(_ step: UndoStep, own: Set<UUID>, by caller: Caller) throws(TransitError) -> [Outcome] {
    try store.write { transaction in
      try write(to: step.parts.map { .id($0.taskID) }, by: caller, in: transaction) { index, task, writer in
        let part = step.parts[index]
        let keys = Set(part.previous.map(\.key))
        // A claim may leave the status as it is, and still builds on it.
        let conflicts = { (field: TaskField) in
          if case .work(.claim) = field, keys.contains(TaskField.Kind.status.rawValue) { return true }
          return keys.contains(field.key)
        }
        for change in try task.detail().task.changes.drop(while: { $0.id != part.changeIDs.first })
        where !own.contains(change.id) && !change.context.isRestatement {
          guard let field = change.taskFields.first(where: conflicts) else { continue }
          throw TransitError.conflict(
            .cannotUndo(field: field.title, author: change.author.name), task: task.summary.label)
        }
        var checked = try writer.check(part.previous, for: task.summary)
        checked.context.undoes = part.changeIDs
        return checked
      }
    }
  }

  private func apply(_ updates: [TaskUpdate], by caller: Caller, in transaction: Transaction) throws -> [Outcome] {
    try write(to: updates.map(\.task), by: caller, in: transaction) { index, task, writer in
      let update = updates[index]
      let wanted = try update.edit.fields(for: task.summary, in: transaction)
      let checked = try writer.check(wanted, comment: update.edit.comment, for: task.summary)
      try update.checkConditions(on: task.summary, setting: checked.fields)
      return checked
    }
  }

  /// - Parameter plan: What to write to the task at a position of `references`, given its latest state.
  func write(
    to references: [TaskReference], by caller: Caller, in transaction: Transaction,
    plan: (Int, StoredTask, TaskWriter) throws -> TaskWriter.Checked
  ) throws -> [Outcome] {
    let writer = try TaskWriter(transaction)
    var written: [UUID: StoredTask] = [:]
    return try transaction.snapshot.resolve(references).enumerated().map { index, found in
      let before = written[found.id] ?? found
      let change = try writer.stage(plan(index, before, writer), by: caller.author)
      let after = try before.adding(change, among: writer.projects)
      written[before.id] = after
      return Outcome(before: before.summary, after: after, change: change)
    }
  }
}
