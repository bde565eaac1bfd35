import SystemKit
import TransitDomain
import TransitStore

/// Creates and changes tasks. Each call is one transaction, however many tasks it is about.
package final class TaskService: Sendable {
  /// What a write did to one task.
  package struct Outcome: Equatable, Sendable {
    package let before: TaskSummary
    package let after: StoredTask
    /// The change that was saved, or nil if nothing needed to change.
    package let change: Change?
    /// The handle of the claim that an agent made the write under, or that the write gave it.
    package let handle: String?

    package var warning: HandoffWarning?
    /// For a verdict, whether the code is no longer what was handed over.
    package var hasNewerCode: Bool = false
    /// The comments that the write has edited, as they were before.
    var earlierComments: [TaskField] = []

    /// Whether the write has finished the task or ended a claim, so that there may be something to clean up.
    package var endsWork: Bool {
      let now = after.summary
      let hasLostClaim = before.work.liveClaim != nil && before.work.liveClaim?.handle != now.work.liveClaim?.handle
      return hasLostClaim || (now.hasCode && now.isClosed)
    }

    /// Whether the write did nothing but remove the task from the inbox.
    package var isDismissal: Bool {
      guard let change, !change.author.isAgent else { return false }
      if change.taskFields.map(\.kind) == [.approved] { return change.context.undoes.isEmpty }
      if change.workEvent == .release { return before.work.givenUp != nil }
      return change.taskFields.isEmpty
        && (!change.context.dismisses.isEmpty || change.context.code?.seenOnGitHub.isEmpty == false
          || change.context.code?.mergeState == .untracked)
    }
  }

  let transactions: TransactionRunner
  let numbers: DisplayIDAllocator
  let recorder: CodeRecorder
  /// Runs after a write has handed a task's code over for review. It gets the file of the check's chore, if one has begun.
  let didHandOver: @Sendable (TaskSummary, Project, File?) -> Void

  init(
    transactions: TransactionRunner, numbers: DisplayIDAllocator, recorder: CodeRecorder,
    didHandOver: @escaping @Sendable (TaskSummary, Project, File?) -> Void
  ) {
    self.transactions = transactions
    self.numbers = numbers
    self.recorder = recorder
    self.didHandOver = didHandOver
  }

  var store: Store { transactions.store }

  @discardableResult
  package func create(_ draft: NewTask, by actor: Actor) throws(TransitError) -> DetailedTask {
    try draft.validate()
    return try store.write { transaction in
      let writer = try TaskWriter(transaction)
      let task = draft.summary(
        id: transaction.newTaskID(), number: try numbers.number(in: transaction),
        projectID: try transaction.snapshot.project(draft.project).id, at: transaction.now)
      let links = try draft.after.fields(for: task, in: transaction.snapshot)
      let checked = try writer.validate(new: task, adding: links + (draft.isQueued ? [.work(.queue)] : []))
      var record = try required(
        writer.stage(checked, by: actor.author).flatMap { TaskRecord(id: task.id, changes: [$0]) }, "created")
      if let found = try transaction.snapshot.prerequisites(of: [record.summary])[task.id] { record.set(found) }
      return DetailedTask(task: record, project: try writer.project(task.projectID), now: transaction.now)
    }
  }

  /// Applies all the updates, in order, or none.
  @discardableResult
  package func update(_ updates: [TaskUpdate], by actor: Actor) throws(TransitError) -> [Outcome] {
    let updates = updates.map { $0.made(by: actor) }
    let code = try recorder.updates(for: updates, by: actor)
    return announcingHandoffs(in: try store.write { try apply(updates, recording: code, by: actor, in: $0) }, of: code)
  }

  /// Applies an update to each selected task, all or none. A query selects its tasks within the same transaction.
  package func update(
    _ selection: TaskSelection, by actor: Actor, _ options: WriteOptions, with update: (TaskReference) -> TaskUpdate
  ) throws(TransitError) -> [Outcome] {
    func made(_ task: TaskReference) -> TaskUpdate { update(task).made(by: actor) }
    var code: [UUID: CodeUpdate] = [:]
    if !options.isDryRun {
      code = try recorder.updates(for: store.read(selection.references).map(made), by: actor)
    }
    let outcomes = try transactions.write(options) {
      try apply(selection.references(in: $0.snapshot).map(made), recording: code, by: actor, in: $0)
    }
    return announcingHandoffs(in: outcomes, of: code)
  }

  /// Applies an edit to one task.
  /// - Parameter expected: The status that the task must have now. If it has another, the call throws.
  @discardableResult
  package func update(
    _ reference: TaskReference, _ edit: TaskEdit, ifStatus expected: Status? = nil, by actor: Actor
  ) throws(TransitError) -> Outcome {
    try update([TaskUpdate(reference, edit, ifStatus: expected)], by: actor)[0]
  }

  package func comment(_ text: String, on reference: TaskReference, by actor: Actor) throws(TransitError) -> (
    comment: Comment, task: TaskSummary
  ) {
    let outcome = try update(reference, TaskEdit(comment: text), by: actor)
    guard let comment = outcome.change.flatMap(Comment.init) else {
      throw .system("the comment was saved, and then could not be found")
    }
    return (comment, outcome.after.summary)
  }

  /// Undoes an earlier write by putting back the values that it replaced, dates included. Undoing the result redoes it.
  ///
  /// It is refused if someone else has changed the same fields since, or if an agent has acted on the step.
  /// - Parameter own: The changes that the caller has made since the board opened.
  package func revert(_ step: UndoStep, own: Set<UUID>, by actor: Actor) throws(TransitError) -> [Outcome] {
    let outcomes = try store.write { transaction in
      try write(to: step.parts.map { .id($0.taskID) }, includingDeleted: true, by: actor, in: transaction) {
        index, gate in
        let part = step.parts[index]
        try part.checkNothingBuildsOnIt(in: gate.task.detail().task, own: own)
        var write = try gate.writer.validate(part.previous, for: gate.task.summary)
        write.context.undoes = part.changeIDs
        if part.previous.contains(.deleted(false)) { try restoreProject(of: gate, by: actor) }
        if write.sets(.approved), write.sets(.status) {
          try transaction.snapshot.checkNoStepHasBegun(of: gate.task.summary)
        }
        return try gate.pass(write, as: .edit)
      }
    }
    return settlingSteps(after: outcomes)
  }

  func apply(
    _ updates: [TaskUpdate], recording code: [UUID: CodeUpdate], by actor: Actor, in transaction: Transaction
  ) throws -> [Outcome] {
    try write(to: updates.map(\.task), by: actor, in: transaction) { index, gate in
      let update = updates[index]
      let task = gate.task.summary
      var edit = update.edit
      let found = edit.status == nil ? nil : code[task.id]
      edit.metadata.merge(found?.metadata ?? [:]) { own, _ in own }
      var write = try gate.writer.validate(edit.fields(for: task, in: transaction), comment: edit.comment, for: task)
      if let record = found?.record, record.handed != nil,
        write.sets(.status) || record.handed != task.work.code.current || edit.comment != nil
      {
        write.context.code = record
      }
      try update.checkConditions(on: task, setting: write.fields)
      var outcome = try gate.pass(write, as: edit.status.map(Ownership.Step.move) ?? .edit)
      outcome.warning = actor.isAgent ? found?.warning : nil
      return outcome
    }
  }

  func announcingHandoffs(in outcomes: [Outcome], of code: [UUID: CodeUpdate]) -> [Outcome] {
    for outcome in outcomes where outcome.change?.context.code?.handed != nil {
      didHandOver(outcome.after.summary, outcome.after.project, code[outcome.before.id]?.chore)
      if let (base, paths) = code[outcome.before.id]?.absence {
        mergeWatch.noteAbsent(outcome.after.summary, changing: paths, from: base)
      }
      mergeWatch.applySetting(of: outcome.after.project)
    }
    return settlingSteps(after: outcomes)
  }

  /// Calls `body` with a `TaskGate` for each task in turn. If a task is named twice, the second call sees the first
  /// write.
  /// - Parameter body: Receives the index in `references` and the gate, and returns the result of `TaskGate.pass`.
  func write(
    to references: [TaskReference], includingDeleted: Bool = false, by actor: Actor, in transaction: Transaction,
    _ body: (Int, TaskGate) throws -> Outcome
  ) throws -> [Outcome] {
    let writer = try TaskWriter(transaction)
    var written: [UUID: StoredTask] = [:]
    let outcomes = try transaction.snapshot.resolve(references, includingDeleted: includingDeleted).enumerated().map {
      index, found in
      let outcome = try body(index, TaskGate(written[found.id] ?? found, by: actor, writer: writer))
      written[found.id] = outcome.after
      return outcome
    }
    try transaction.snapshot.checkNoCycle(after: outcomes)
    return outcomes
  }
}
