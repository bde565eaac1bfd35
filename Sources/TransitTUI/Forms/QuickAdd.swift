import TransitCore

/// The values that `transit add` was given besides a name.
package struct QuickAdd: Sendable {
  let project: UUID?
  let type: TaskType
  let description: String
  let metadata: [String: String]

  package init(
    project: UUID? = nil, type: TaskType = .standard, description: String = "", metadata: [String: String] = [:]
  ) {
    self.project = project
    self.type = type
    self.description = description
    self.metadata = metadata
  }
}
