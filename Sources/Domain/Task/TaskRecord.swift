/// A whole task: the merged result of all its changes, with its comments and history.
///
/// This type implements the merge rule. Changes apply in the order of their clocks, so the last write to each field
/// wins, and two machines with the same changes have the same task. There are three exceptions: the first number stays,
/// concurrent edits to the description or the labels are combined, and `LoopReplay` voids steps that came too late.
///
/// Building a record reads every change. Use `TaskSummary` where the current values are enough.
package struct TaskRecord: Equatable, Sendable {
  package private(set) var state: TaskState
  package private(set) var comments: [Comment] = []
  package private(set) var history: [HistoryEntry] = []
  /// The statuses that the task went through, less the moves that were undone.
  package private(set) var path: [Standing] = []
  /// Numbers that the task had to give up.
  package private(set) var formerNumbers: [Int] = []
  /// All the task's changes, in merge order.
  package let changes: [Change]
  /// The changes that set no field, because they lost to others in sync.
  package let voided: Set<UUID>

  /// Merges changes, which may be in any order and contain duplicates. Returns nil if none of them creates the task.
  package init?(id: UUID, changes unordered: [Change]) {
    changes = unordered.inMergeOrder
    let merged = changes.inForce
    guard let first = merged.first(where: \.createsTask), let last = changes.last else { return nil }
    state = TaskState(
      summary: TaskSummary(id: id, name: "", projectID: id, created: first.date), clock: last.clock, edits: EditDates(),
      hasStandIn: changes.contains(where: \.isStandIn))
    // Skip the replay and the description merger for tasks that do not need them, which is most tasks.
    voided = merged.contains { $0.workEvent != nil } ? LoopReplay(merged.filter(\.isConversation)).voided : []
    var descriptions = merged.contains { $0.context.baseDescription != nil } ? DescriptionMerger() : nil
    let released = Set(changes.flatMap(\.revokedGrants))
    for change in merged {
      if voided.contains(change.id) {
        noteVoided(change)
      } else {
        let description = mergeDescription(of: change, with: &descriptions)
        apply(
          change, description: description, hasLostNumber: released.contains(change.id), isFirst: change.id == first.id)
      }
      if change.id == first.id { history.append(HistoryEntry(.created(summary.status), in: change)) }
      if let comment = Comment(in: change) { comments.append(comment) }
    }
    state.summary.commentCount = comments.count
    state.derive(checklist: true)
  }

  package var summary: TaskSummary { state.summary }
  package var id: UUID { summary.id }
  package var metadata: [String: String] { summary.metadata }

  /// The status that an abandoned task had before.
  package var abandonedFrom: Status? { summary.status == .abandoned ? path.dropLast().last?.status : nil }

  package mutating func set(_ prerequisites: Prerequisites) { state.summary.prerequisites = prerequisites }

  package mutating func updateSummary(_ change: (inout TaskSummary) -> Void) { change(&state.summary) }

  private mutating func apply(_ change: Change, description: TaskField?, hasLostNumber: Bool, isFirst: Bool) {
    var fields = change.taskFields
    if hasLostNumber, let number = change.grantedNumber {
      formerNumbers.append(number)
      fields.removeAll { $0.kind == .number }
    }
    var state = state
    state.apply(change, setting: fields, description: description) { field, before in
      if case .standing(let standing) = field { follow(standing) }
      if !isFirst, let event = event(of: field, after: before) { history.append(HistoryEntry(event, in: change)) }
    }
    self.state = state
  }

  private mutating func mergeDescription(of change: Change, with merger: inout DescriptionMerger?) -> TaskField? {
    for case .patch(let patch) in change.taskFields { merger?.add(patch, in: change, over: summary.description) }
    for case .description(let text) in change.taskFields {
      guard let result = merger?.merge(change, setting: text) else { return nil }
      if let lost = result.overwritten { note(Overruling(.description, of: lost)) }
      return .description(result.text)
    }
    return nil
  }

  private mutating func noteVoided(_ change: Change) {
    guard let overruling = Overruling(voided: change) else { return }
    // Giving the same reply on two machines loses nothing.
    let isRepeat = changes.contains { other in
      !voided.contains(other.id) && other.repliesTo != nil
        && other.repliesTo == change.repliesTo
        && other.workEvent?.pastTense == change.workEvent?.pastTense && other.comment == change.comment
    }
    if !isRepeat { note(overruling) }
  }

  private mutating func note(_ overruling: Overruling) {
    if !summary.work.overruled.contains(overruling) { state.summary.work.overruled.append(overruling) }
  }

  private func event(of field: TaskField, after task: TaskSummary) -> HistoryEntry.Event? {
    switch field {
    case .standing(let standing): task.status == standing.status ? nil : .moved(from: task.status, to: standing.status)
    case .number(let number): task.number == nil ? .numbered(from: formerNumbers.last, to: number) : nil
    case .work, .origin, .created, .comment, .approved, .stepOf: nil
    case .patch, .spec: .edited(from: field, to: field)
    case .name, .description, .type, .project, .metadata, .after, .deleted:
      task.current(field).flatMap { $0 == field ? nil : .edited(from: $0, to: field) }
    }
  }

  private mutating func follow(_ standing: Standing) {
    // An undo restores an earlier standing with its dates, so the steps since then are removed from the path.
    if let earlier = path.lastIndex(of: standing) { path.removeSubrange(earlier...) }
    path.append(standing)
  }
}
