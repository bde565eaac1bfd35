/// What lists, cards and searches need to know of a task.
package struct TaskSummary: Equatable, Sendable {
  package let id: UUID
  /// Nil while the task waits for its number.
  package var number: Int?
  package var name: String
  package var description: String?
  package var type: TaskType
  package var projectID: UUID
  package var created: Timestamp
  package var standing: Standing
  package var commentCount: Int

  package init(
    id: UUID, number: Int?, name: String, description: String?, type: TaskType, projectID: UUID, created: Timestamp,
    standing: Standing, commentCount: Int = 0
  ) {
    self.id = id
    self.number = number
    self.name = name
    self.description = description
    self.type = type
    self.projectID = projectID
    self.created = created
    self.standing = standing
    self.commentCount = commentCount
  }

  package static func label(for number: Int?) -> String { number.map { "T-\($0)" } ?? "T-•" }

  package var status: Status { standing.status }
  package var label: String { Self.label(for: number) }

  /// What to type to name this task: `T-42`, or the start of its UUID while it waits.
  package var handle: String { number == nil ? String(id.text.prefix(8)) : label }

  /// `T-42`, or `T-• 1f0c22ab`.
  package var fullLabel: String { number == nil ? "\(label) \(handle)" : label }

  /// When a finished task counts as finished.
  package var finished: Timestamp { standing.completed ?? standing.changed }

  /// What a change must set to bring about this state.
  package var assignments: [Assignment] {
    [.name(name), .type(type), .project(projectID), .created(created), .standing(standing)]
      + (number.map { [.number($0)] } ?? []) + (description.map { [.description($0)] } ?? [])
  }

  /// By number, then the waiting tasks, oldest first.
  package static func inNumberOrder(_ left: TaskSummary, _ right: TaskSummary) -> Bool {
    let (first, second) = (left.number ?? .max, right.number ?? .max)
    return first != second ? first < second : (left.created, left.id) < (right.created, right.id)
  }
}
