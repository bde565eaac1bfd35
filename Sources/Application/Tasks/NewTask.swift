import TransitDomain

/// A task that is about to be created.
package struct NewTask: Equatable, Sendable {
  package var project: ProjectReference
  package var name: String
  package var type: TaskType
  package var description: String?
  package var metadata: [String: String]
  package var isQueued: Bool = false
  package var after: LinkEdit = LinkEdit()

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

  package mutating func apply(_ plan: PlanEdit) throws(TransitError) {
    let labels = Labels.split(metadata[PlanKey.labels.rawValue] ?? "")
    for (key, value) in try plan.metadata(currentLabels: labels) { metadata[key] = value }
  }

  /// Throws if the name, description or metadata breaks a limit. This lets a caller fail before any project is looked
  /// up.
  package func validate() throws(TransitError) {
    try Limits.checkMetadata(count: metadata.count)
    for (key, value) in metadata { try Limits.checkMetadata(key: key, value: value) }
    _ = try Limits.name(name)
    _ = try Limits.description(description)
  }

  func summary(id: UUID, number: Int?, projectID: UUID, at date: Timestamp) -> TaskSummary {
    var task = TaskSummary(id: id, name: name, projectID: projectID, created: date)
    task.number = number
    task.description = description
    task.type = type
    task.metadata = metadata
    return task
  }
}
