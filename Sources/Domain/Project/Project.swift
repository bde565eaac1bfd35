/// A group of tasks.
package struct Project: Equatable, Sendable {
  package let id: UUID
  package var name: String
  package var description: String
  package var color: ProjectColor
  package var repository: String?
  package var isArchived: Bool
  package var isDeleted: Bool = false
  /// The names that it had before, the latest first.
  package private(set) var formerNames: [String] = []

  package init(
    id: UUID, name: String, description: String, color: ProjectColor, repository: String? = nil,
    isArchived: Bool = false
  ) {
    self.id = id
    self.name = name
    self.description = description
    self.color = color
    self.repository = repository
    self.isArchived = isArchived
  }

  /// Builds a project by merging its changes, given in any order. Returns nil if none of them sets its name.
  package init?(id: UUID, changes: [Change]) {
    self.init(id: id, name: "", description: "", color: ProjectColor.palette[0])
    for field in changes.inMergeOrder.flatMap(\.projectFields) {
      switch field {
      case .name(let value):
        formerNames = ([name] + formerNames).filter { !$0.isEmpty && $0 != value }
        name = value
      case .description(let value): description = value ?? ""
      case .color(let value): color = value
      case .repository(let value): repository = value
      case .archived(let value): isArchived = value
      case .deleted(let value): isDeleted = value
      }
    }
    if name.isEmpty { return nil }
  }

  /// What a change must set to bring about this state.
  package var fields: [ProjectField] {
    [
      .name(name), .description(description), .color(color), .repository(repository), .archived(isArchived),
      .deleted(isDeleted),
    ]
  }
}

extension Sequence<Project> {
  package var byName: [Project] { sorted { ($0.name.caseFolded, $0.id) < ($1.name.caseFolded, $1.id) } }
  package var byID: [UUID: Project] { Dictionary(map { ($0.id, $0) }) { first, _ in first } }

  package func named(_ name: String) -> [Project] {
    let wanted = name.trimmed.caseFolded
    return filter { $0.name.caseFolded == wanted }
  }
}
