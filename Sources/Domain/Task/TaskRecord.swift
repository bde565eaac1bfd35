/// A whole task: the merged result of all its changes.
///
/// The merge rule lives here. Changes apply in the order of their clocks, so the last write to each field wins, and
/// any two machines that hold the same changes hold the same task.
package struct TaskRecord: Equatable, Sendable {
  package private(set) var state: TaskState
  package private(set) var comments: [Comment] = []
  package private(set) var history: [HistoryEntry] = []
  /// The statuses that the task went through, less the moves that were undone.
  package private(set) var path: [Standing] = []
  /// Numbers that the task had to give up.
  package private(set) var formerNumbers: [Int] = []
  /// In merge order.
  package let changes: [Change]

  /// Takes changes in any order, repeats included. Nil until the change that created the task is among them.
  package init?(id: UUID, changes unordered: [Change]) {
    changes = unordered.inMergeOrder
    let merged = changes.inForce
    guard let first = merged.first(where: \.createsTask), let last = changes.last else { return nil }
    var state = TaskState(
      summary: TaskSummary(id: id, name: "", projectID: id, created: first.date), clock: last.clock, edits: EditDates(),
      hasStandIn: changes.contains(where: \.isStandIn))
    self.state = state
    let released = Set(changes.flatMap(\.releases))
    let voided = changes.voided
    // Only tasks whose description was edited need the cost of merging it.
    var descriptions = merged.contains { $0.context.baseDescription != nil } ? DescriptionMerger() : nil
    for change in merged {
      if !voided.contains(change.id) {
        var fields = change.taskFields
        if released.contains(change.id), let number = change.grantedNumber {
          formerNumbers.append(number)
          fields.removeAll { $0.kind == .number }
        }
        var description: TaskField?
        for case .description(let text) in fields where !change.context.isRestatement {
          guard let result = descriptions?.merge(change, setting: text, over: state.summary.description) else {
            continue
          }
          description = .description(result.text)
        }
        state.apply(change, setting: fields, description: description) { field, before in
          if case .standing(let standing) = field { follow(standing) }
          if change.id != first.id, let event = event(of: field, after: before) {
            history.append(HistoryEntry(event, in: change))
          }
        }
      }
      if change.id == first.id { history.append(HistoryEntry(.created(state.summary.status), in: change)) }
      if let comment = Comment(in: change) { comments.append(comment) }
    }
    state.summary.commentCount = comments.count
    state.derive(checklist: true)
    self.state = state
  }

  package var summary: TaskSummary { state.summary }
  package var id: UUID { summary.id }
  package var metadata: [String: String] { summary.metadata }

  package mutating func noteEnded(_ hasEnded: (_ session: String) -> Bool) { state.summary.work.noteEnded(hasEnded) }

  /// The status that an abandoned task had before.
  package var abandonedFrom: Status? { summary.status == .abandoned ? path.dropLast().last?.status : nil }

  private func event(of field: TaskField, after task: TaskSummary) -> HistoryEntry.Event? {
    switch field {
    case .standing(let standing): task.status == standing.status ? nil : .moved(from: task.status, to: standing.status)
    case .number(let number): task.number == nil ? .numbered(from: formerNumbers.last, to: number) : nil
    case .work, .origin, .created: nil
    case .name, .description, .type, .project, .metadata:
      task.current(field).flatMap { $0 == field ? nil : .edited(from: $0, to: field) }
    }
  }

  private mutating func follow(_ standing: Standing) {
    // An undo brings an earlier standing back, dates and all.
    if let earlier = path.lastIndex(of: standing) { path.removeSubrange(earlier...) }
    path.append(standing)
  }
}
