/// A task's summary, with the extra data needed to apply one more change without reading the earlier ones.
///
/// The cache stores this for each task, which is why a write costs the same however long the task's history is.
package struct TaskState: Equatable, Sendable {
  package internal(set) var summary: TaskSummary
  /// The highest clock of its changes.
  package private(set) var clock: Int
  package private(set) var edits: EditDates
  /// Whether a repair wrote stand-ins for lost changes. If so, any new change may be a lost one and needs a full merge.
  package let hasStandIn: Bool

  package init(summary: TaskSummary, clock: Int, edits: EditDates, hasStandIn: Bool) {
    self.summary = summary
    self.clock = clock
    self.edits = edits
    self.hasStandIn = hasStandIn
  }

  /// Returns the state after one more change. Returns nil if the change is concurrent with an earlier one or alters the
  /// effect of one, in which case `TaskRecord` must merge all the changes again.
  package func following(_ change: Change) -> TaskState? {
    if case .void = change.workEvent { return nil }
    if change.sets(.comment) { return nil }
    guard change.clock > clock, change.revokedGrants.isEmpty, !change.createsTask, !hasStandIn, !change.isStandIn else {
      return nil
    }
    if let base = change.context.baseDescription, base != DescriptionMerger.digest(of: summary.description) {
      return nil
    }
    guard summary.work.crossing(with: change, status: summary.status) == nil else { return nil }
    var state = self
    state.clock = change.clock
    state.apply(change, setting: change.taskFields) { _, _ in }
    if change.comment != nil { state.summary.commentCount += 1 }
    state.derive(checklist: change.sets(.description))
    return state
  }

  /// Applies a change's fields and its work event to the summary.
  /// - Parameters:
  ///   - description: The merged description, if the change sets one and it had to be merged.
  ///   - willSet: Gets each field, and the task as it is just before.
  mutating func apply(
    _ change: Change, setting fields: [TaskField], description: TaskField? = nil,
    willSet: (TaskField, TaskSummary) -> Void
  ) {
    edits.add(change)
    let previous = summary.status
    for written in fields {
      let field = merged(written, of: change, description: description)
      willSet(field, summary)
      set(field)
    }
    summary.work.apply(change, previous: previous, status: summary.status)
  }

  /// Returns the value that a field gets. It is the written value, unless that must be merged with a concurrent change.
  private func merged(_ field: TaskField, of change: Change, description: TaskField?) -> TaskField {
    let context = change.context
    if field.kind == .description { return description ?? field }
    guard case .metadata(PlanKey.labels.rawValue, let written) = field,
      !context.addedLabels.isEmpty || !context.removedLabels.isEmpty
    else { return field }
    let labels = Labels.changing(summary.labels, adding: context.addedLabels, removing: context.removedLabels)
    let isAsWritten = Set(labels.map(FoldedText.init)) == Set(Labels.split(written ?? "").map(FoldedText.init))
    return isAsWritten ? field : .metadata(PlanKey.labels.rawValue, Labels.joined(labels))
  }

  /// Recomputes the date of the last change and, if `checklist` is true, the checklist's progress.
  mutating func derive(checklist: Bool) {
    if checklist { summary.checklist = summary.description.map { Checklist(in: $0).progress } ?? Progress() }
    summary.changed = edits.latest(orLater: summary.standing.changed)
  }

  private mutating func set(_ field: TaskField) {
    switch field {
    case .name(let value): summary.name = value
    case .description(let value): summary.description = value
    case .patch(let patch): summary.description = patch.applied(to: summary.description)
    case .type(let value): summary.type = value
    case .project(let value): summary.projectID = value
    case .created(let value): summary.created = value
    case .metadata(let key, let value): summary.metadata[key] = value
    case .standing(let value): summary.standing = value
    case .after(let id, let isLinked):
      summary.after = (summary.after.filter { $0 != id } + (isLinked ? [id] : [])).sorted()
    // Unlike other fields, the first number wins and stays, unless some change releases it.
    case .number(let value): summary.number = summary.number ?? value
    case .deleted(let value): summary.isDeleted = value
    case .spec(let value): summary.planning.latest = value
    case .approved(let value): summary.planning.approved = value
    case .stepOf(let value): summary.planning.stepOf = value
    case .origin, .work, .comment: break
    }
  }
}
