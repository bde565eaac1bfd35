import TransitCore
import TransitStore

/// Changes to a task, applied all or nothing. What is nil stays as it is.
package struct TaskEdit: Equatable, Sendable {
  package var name: String?
  /// Blank text clears it.
  package var description: String?
  package var type: TaskType?
  package var project: ProjectReference?
  package var status: Status?
  /// A nil value removes its key.
  package var metadata: [String: String?]
  package var comment: String?

  package init(
    name: String? = nil, description: String? = nil, type: TaskType? = nil, project: ProjectReference? = nil,
    status: Status? = nil, metadata: [String: String?] = [:], comment: String? = nil
  ) {
    self.name = name
    self.description = description
    self.type = type
    self.project = project
    self.status = status
    self.metadata = metadata
    self.comment = comment
  }

  package var isEmpty: Bool { self == TaskEdit() }

  /// The validated values that differ from what the task has.
  func assignments(for task: TaskRecord, in transaction: Transaction) throws -> [TaskField] {
    var wanted: [TaskField] = []
    if let name { wanted.append(.name(try Limits.name(name))) }
    if let description { wanted.append(.description(try Limits.description(description))) }
    if let type { wanted.append(.type(type)) }
    if let project { wanted.append(.project(try transaction.snapshot.project(project, receiving: task.summary).id)) }
    if let standing = status.flatMap({ StatusEngine.move(task.summary.standing, to: $0, at: transaction.now) }) {
      wanted.append(.standing(standing))
    }
    var merged = task.metadata
    for (key, value) in metadata.sorted(by: { $0.key < $1.key }) {
      if let value { try Limits.checkMetadata(key: key, value: value) }
      merged[key] = value
      wanted.append(.metadata(key, value))
    }
    // Sync can merge a task past the limit; it can still be edited as long as it does not grow.
    if merged.count > task.metadata.count { try Limits.checkMetadata(count: merged.count) }
    return wanted.filter { task.summary.current($0) != $0 }
  }
}

extension Snapshot {
  /// The project that a task is to be put in, or stay in.
  func project(_ reference: ProjectReference, receiving task: TaskSummary?) throws -> Project {
    let project = try project(reference)
    if project.id != task?.projectID { try project.checkTakesTasks() }
    return project
  }
}

extension Project {
  /// An archived project takes no more tasks, as they would vanish.
  func checkTakesTasks() throws(TransitError) {
    if isArchived { throw .projectArchived(name) }
  }
}
