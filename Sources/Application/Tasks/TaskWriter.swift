import TransitDomain
import TransitStore

/// Validates and stages every new value for a task, whether it comes from a create, an edit, an undo or an import.
///
/// It cleans text, enforces `Limits`, and keeps tasks out of archived projects, where they would be hidden.
struct TaskWriter {
  /// A validated write to one task. Only `TaskWriter` can create one, so no write can skip its checks.
  struct Checked {
    fileprivate let taskID: UUID
    fileprivate(set) var fields: [TaskField]
    let comment: String?
    var context: ChangeContext = ChangeContext()

    fileprivate var isEmpty: Bool {
      fields.isEmpty && comment == nil && context.dismisses.isEmpty && context.code == nil
    }

    func sets(_ kind: TaskField.Kind) -> Bool { fields.contains { $0.kind == kind } }

    /// Adds an event of the agent loop, which needs no validation.
    mutating func add(_ event: WorkEvent) { fields.append(.work(event)) }
  }

  let transaction: Transaction
  /// All projects, including those that this transaction has added.
  private(set) var projects: [UUID: Project]

  init(_ transaction: Transaction) throws {
    self.transaction = transaction
    projects = try transaction.snapshot.projects()
  }

  mutating func adopt(_ project: Project) { projects[project.id] = project }

  func validate(new task: TaskSummary, adding more: [TaskField] = []) throws(TransitError) -> Checked {
    try Limits.checkMetadata(count: task.metadata.count)
    let fields = try (task.fields + more).map { field throws(TransitError) in try cleaned(field, of: nil) }
    return Checked(taskID: task.id, fields: fields.filter { $0 != .description(nil) }, comment: nil)
  }

  /// Validates new values for an existing task, and drops those that the task already has.
  func validate(_ wanted: [TaskField], comment: String? = nil, for task: TaskSummary) throws(TransitError) -> Checked {
    let fields = try wanted.map { field throws(TransitError) in try cleaned(field, of: task) }
    var metadata = task.metadata
    for case .metadata(let key, let value) in fields { metadata[key] = value }
    // Sync can merge a task past the limit; it can still be edited as long as it does not grow.
    if metadata.count > task.metadata.count { try Limits.checkMetadata(count: metadata.count) }
    let changed = fields.filter { task.current($0) != $0 }
    return Checked(
      taskID: task.id, fields: changed, comment: try comment.map(Limits.comment),
      context: Self.context(of: changed, on: task))
  }

  /// Records what the new description and labels were made from, so that they merge with another machine's.
  private static func context(of fields: [TaskField], on task: TaskSummary) -> ChangeContext {
    var context = ChangeContext()
    for field in fields where field.kind == .description {
      context.baseDescription = DescriptionMerger.digest(of: task.description)
    }
    for case .metadata(PlanKey.labels.rawValue, let text) in fields {
      let labels = Labels.split(text ?? "")
      context.addedLabels = Labels.changing(labels, removing: task.labels)
      context.removedLabels = Labels.changing(task.labels, removing: labels)
    }
    return context
  }

  /// Stages the change, unless there is nothing to write.
  @discardableResult
  func stage(_ checked: Checked, by author: Author) throws -> Change? {
    guard !checked.isEmpty else { return nil }
    return try transaction.record(
      .task(checked.taskID, checked.fields), by: author, comment: checked.comment, context: checked.context)
  }

  /// Stages an imported change with its original date, unless there is nothing to write.
  func stage(imported checked: Checked, by author: Author, date: Timestamp) {
    guard !checked.isEmpty else { return }
    transaction.recordImported(.task(checked.taskID, checked.fields), by: author, comment: checked.comment, date: date)
  }

  func project(_ id: UUID) throws(TransitError) -> Project {
    guard let project = projects[id] else { throw .noProjectWithID(id) }
    return project
  }

  private func cleaned(_ field: TaskField, of task: TaskSummary?) throws(TransitError) -> TaskField {
    switch field {
    case .name(let name): return .name(try Limits.name(name))
    case .description(let text): return .description(try Limits.description(text))
    case .project(let id):
      if id != task?.projectID { try project(id).checkTakesTasks() }
      return field
    case .metadata(let key, let value):
      // A key that is being removed must stay as it was stored.
      guard let value else { return field }
      try Limits.checkMetadata(key: key, value: value)
      return .metadata(Limits.oneLine(key), key == PlanKey.milestone.rawValue ? Limits.oneLine(value) : value)
    case .comment(let id, let text): return .comment(id, try text.map(Limits.comment))
    case .deleted, .patch, .type, .created, .standing, .number, .origin, .work, .after, .spec, .approved, .stepOf:
      return field
    }
  }
}

extension Project {
  func checkTakesTasks() throws(TransitError) {
    if isArchived { throw .projectArchived(name) }
  }
}
