/// A task's summary, and what it takes to follow a later change without reading the earlier ones.
package struct TaskState: Equatable, Sendable {
  package internal(set) var summary: TaskSummary
  /// The highest clock of its changes.
  package private(set) var clock: Int
  package private(set) var edits: EditDates
  /// Whether a repair has stood in for some of its changes, which any later change may bring back.
  package let hasStandIn: Bool

  package init(summary: TaskSummary, clock: Int, edits: EditDates, hasStandIn: Bool) {
    self.summary = summary
    self.clock = clock
    self.edits = edits
    self.hasStandIn = hasStandIn
  }

  /// The state after one more change. Nil if that reaches into the past, so that all changes must be merged anew.
  package func following(_ change: Change) -> TaskState? {
    if case .yield = change.workEvent { return nil }
    guard change.clock > clock, change.releases.isEmpty, !change.createsTask, !hasStandIn, !change.isStandIn else {
      return nil
    }
    var state = self
    state.clock = change.clock
    state.apply(change, setting: change.taskFields) { _, _ in }
    if change.comment != nil { state.summary.commentCount += 1 }
    state.derive(checklist: change.taskFields.contains { $0.kind == .description })
    return state
  }

  /// - Parameter willSet: Gets each field, and the task as it is just before.
  mutating func apply(_ change: Change, setting fields: [TaskField], willSet: (TaskField, TaskSummary) -> Void) {
    edits.add(change, to: summary)
    let previous = summary.status
    for field in fields {
      willSet(field, summary)
      set(field)
    }
    summary.work.apply(change, previous: previous, status: summary.status)
  }

  /// Works out the parts of the summary that follow from the others.
  mutating func derive(checklist: Bool) {
    if checklist { summary.checklist = summary.description.map { Checklist(in: $0).progress } ?? Progress() }
    summary.changed = edits.latest(orLater: summary.standing.changed)
  }

  private mutating func set(_ field: TaskField) {
    switch field {
    case .name(let value): summary.name = value
    case .description(let value): summary.description = value
    case .type(let value): summary.type = value
    case .project(let value): summary.projectID = value
    case .created(let value): summary.created = value
    case .metadata(let key, let value): summary.metadata[key] = value
    case .standing(let value): summary.standing = value
    // Unlike other fields, the first number wins and stays, unless some change releases it.
    case .number(let value): summary.number = summary.number ?? value
    case .origin, .work: break
    }
  }
}
