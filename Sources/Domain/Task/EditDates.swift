import JSONKit

/// When a task was last edited or commented on, not counting the latest edits if they were undone.
/// Moves have a date of their own.
package struct EditDates: Equatable, Sendable {
  private struct Edit: Equatable {
    let date: Timestamp
    /// The first eight characters of the id of the edit's change.
    let id: String
  }

  /// How many edits in a row can be undone and still restore the earlier date.
  private static let depth: Int = 8

  /// The latest date that no undo can take back.
  private var settled: Timestamp?
  private var undoable: [Edit] = []

  init() {}

  package init(json: JSON) {
    settled = json["settled"].int.map(Timestamp.init(milliseconds:))
    undoable = (json["undoable"].array ?? []).compactMap { pair in
      guard let date = pair.array?.first?.int, let id = pair.array?.last?.string else { return nil }
      return Edit(date: Timestamp(milliseconds: date), id: id)
    }
  }

  package var json: JSON {
    let pairs: [JSON] = undoable.map { [.int($0.date.milliseconds), .string($0.id)] }
    return .sparse(["settled": JSON(settled?.milliseconds), "undoable": .array(pairs)])
  }

  mutating func add(_ change: Change) {
    let undone = change.context.undoes.map(\.shortText)
    if undoable.contains(where: { undone.contains($0.id) }) { return undoable.removeAll { undone.contains($0.id) } }
    let fields = change.taskFields.filter { $0.kind != .status && $0.kind != .number }
    // A move may also start or end an agent's work, and is still only a move.
    if change.newStatus != nil || change.isHandoff, change.comment == nil, fields.allSatisfy({ $0.kind == .work }) {
      return
    }
    // An import writes an empty change to record when its source last changed the task.
    let isBare = change.taskFields.isEmpty && change.revokedGrants.isEmpty && change.context == ChangeContext()
    if isBare || change.comment != nil || change.createsTask || change.steppingAgent != nil {
      settled = latest(orLater: change.date)
      undoable = []
    } else if !fields.isEmpty {
      undoable.append(Edit(date: change.date, id: change.id.shortText))
      guard undoable.count > Self.depth else { return }
      let oldest = undoable.removeFirst().date
      settled = max(settled ?? oldest, oldest)
    }
  }

  func latest(orLater other: Timestamp) -> Timestamp {
    undoable.lazy.map(\.date).reduce(max(settled ?? other, other), max)
  }
}
