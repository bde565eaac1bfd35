/// When a task was edited or commented on, less the edits that were undone. Moves have their own date.
struct EditDates {
  private var edits: [(date: Timestamp, replaced: [TaskField])] = []

  /// - Parameter task: As it is before the change.
  mutating func add(_ change: Change, to task: TaskSummary) {
    let fields = change.taskFields.filter { $0.kind != .status && $0.kind != .number }
    // The undo of a move also puts back the claim or the place in the queue that the move had ended.
    if change.newStatus != nil, change.comment == nil, fields.allSatisfy({ $0.kind == .work }) { return }
    if change.comment == nil, !fields.isEmpty, fields == edits.last?.replaced {
      edits.removeLast()
      return
    }
    // A change that holds nothing at all says when an import's source last changed the task.
    let isBare = change.taskFields.isEmpty && change.releases.isEmpty
    guard !fields.isEmpty || change.comment != nil || isBare else { return }
    edits.append((change.date, change.createsTask || change.comment != nil ? [] : fields.compactMap(task.current)))
  }

  func latest(orLater other: Timestamp) -> Timestamp { edits.lazy.map(\.date).reduce(other, max) }
}
