import TransitCore

/// A task that is about to be created.
package struct NewTask: Equatable, Sendable {
  package var project: ProjectReference
  package var name: String
  package var type: TaskType
  package var description: String?
  package var metadata: [String: String]

  package init(
    project: ProjectReference, name: String, type: TaskType = .standard, description: String? = nil,
    metadata: [String: String] = [:]
  ) {
    self.project = project
    self.name = name
    self.type = type
    self.description = description
    self.metadata = metadata
  }

  /// This task with its text cleaned, or an error if it is past a limit.
  package func validated() throws(TransitError) -> NewTask {
    try Limits.checkMetadata(count: metadata.count)
    for (key, value) in metadata { try Limits.checkMetadata(key: key, value: value) }
    return NewTask(
      project: project, name: try Limits.name(name), type: type, description: try Limits.description(description),
      metadata: metadata)
  }

  /// What the change that creates a validated task sets.
  func assignments(id: UUID, number: Int?, projectID: UUID, at date: Timestamp) -> [TaskField] {
    TaskSummary(
      id: id, number: number, name: name, description: description, type: type, projectID: projectID, created: date,
      standing: StatusEngine.initial(at: date), metadata: metadata, commentCount: 0
    ).fields
  }
}
