/// A whole task: the merged result of all its changes.
///
/// The merge rule lives here. Changes apply in the order of their clocks, so the last write to each field wins, and
/// any two machines that hold the same changes hold the same task.
package struct TaskRecord: Equatable, Sendable {
  package private(set) var summary: TaskSummary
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
    guard let first = changes.first(where: \.createsTask) else { return nil }
    summary = TaskSummary(id: id, name: "", projectID: id, created: first.date)
    let released = changes.flatMap(\.releases)
    let voided = changes.voided
    var edits = EditDates()
    for change in changes {
      if !voided.contains(change.id) {
        edits.add(change, to: summary)
        let previous = summary.status
        for field in change.taskFields {
          let event = apply(field, isReleased: released.contains(change.id))
          if change.id != first.id, let event { history.append(HistoryEntry(event, in: change)) }
        }
        summary.work.apply(change, previous: previous, status: summary.status)
      }
      if change.id == first.id { history.append(HistoryEntry(.created(summary.status), in: change)) }
      if let text = change.comment {
        comments.append(Comment(id: change.id, taskID: id, author: change.author, text: text, date: change.date))
      }
    }
    summary.commentCount = comments.count
    summary.checklist = summary.description.map { Checklist(in: $0).progress } ?? Progress()
    summary.changed = edits.latest(orLater: summary.standing.changed)
  }

  package var id: UUID { summary.id }
  package var metadata: [String: String] { summary.metadata }

  package mutating func noteEnded(_ hasEnded: (_ session: String) -> Bool) { summary.work.noteEnded(hasEnded) }

  /// The status that an abandoned task had before.
  package var abandonedFrom: Status? { summary.status == .abandoned ? path.dropLast().last?.status : nil }

  private mutating func apply(_ field: TaskField, isReleased: Bool) -> HistoryEntry.Event? {
    let before = summary.current(field)
    switch field {
    case .name(let value): summary.name = value
    case .description(let value): summary.description = value
    case .type(let value): summary.type = value
    case .project(let value): summary.projectID = value
    case .created(let value): summary.created = value
    case .metadata(let key, let value): summary.metadata[key] = value
    case .standing(let value): return move(to: value)
    case .number(let value): return claim(value, isReleased: isReleased)
    case .origin, .work: return nil
    }
    guard let before, before != field else { return nil }
    return .edited(from: before, to: field)
  }

  private mutating func move(to standing: Standing) -> HistoryEntry.Event? {
    let previous = summary.status
    summary.standing = standing
    // An undo brings an earlier standing back, dates and all.
    if let earlier = path.lastIndex(of: standing) { path.removeSubrange(earlier...) }
    path.append(standing)
    return previous == standing.status ? nil : .moved(from: previous, to: standing.status)
  }

  /// Unlike other fields, the first number wins and stays, unless some change releases it.
  private mutating func claim(_ number: Int, isReleased: Bool) -> HistoryEntry.Event? {
    if isReleased {
      formerNumbers.append(number)
      return nil
    }
    guard summary.number == nil else { return nil }
    summary.number = number
    return .numbered(from: formerNumbers.last, to: number)
  }
}
