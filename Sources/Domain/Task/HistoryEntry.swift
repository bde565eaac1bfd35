package struct Comment: Equatable, Sendable {
  package let id: UUID
  package let taskID: UUID
  package let author: Author
  package let text: String
  package let date: Timestamp

  /// Returns nil if the change is not a comment on a task.
  package init?(in change: Change) {
    guard let text = change.comment, let taskID = change.taskID else { return nil }
    id = change.id
    self.taskID = taskID
    author = change.author
    self.text = text
    date = change.date
  }
}

/// One thing that happened to a task.
package struct HistoryEntry: Equatable, Sendable {
  package enum Event: Equatable, Sendable {
    case created(Status)
    case moved(from: Status, to: Status)
    case numbered(from: Int?, to: Int)
    case edited(from: TaskField, to: TaskField)
  }

  package let event: Event
  package let changeID: UUID
  package let author: Author
  package let date: Timestamp

  init(_ event: Event, in change: Change) {
    self.event = event
    changeID = change.id
    author = change.author
    date = change.date
  }
}
