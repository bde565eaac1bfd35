import JSONKit

/// When a task was edited or commented on, less the latest edits that were undone. Moves have their own date.
package struct EditDates: Equatable, Sendable {
  private struct Edit: Equatable {
    let date: Timestamp
    /// A digest of the values that it replaced, which are those that its undo sets.
    let replaced: Int
  }

  /// How many edits in a row can be undone without a trace.
  private static let depth: Int = 8

  /// The latest date that no undo can take back.
  private var settled: Timestamp?
  private var undoable: [Edit] = []

  init() {}

  package init(json: JSON) {
    settled = json["settled"].int.map(Timestamp.init(milliseconds:))
    undoable = (json["undoable"].array ?? []).compactMap { pair in
      guard let numbers = pair.array?.compactMap(\.int), numbers.count == 2 else { return nil }
      return Edit(date: Timestamp(milliseconds: numbers[0]), replaced: numbers[1])
    }
  }

  package var json: JSON {
    let pairs: [JSON] = undoable.map { [.int($0.date.milliseconds), .int($0.replaced)] }
    return .sparse(["settled": JSON(settled?.milliseconds), "undoable": pairs.isEmpty ? .null : .array(pairs)])
  }

  /// - Parameter task: As it is before the change.
  mutating func add(_ change: Change, to task: TaskSummary) {
    let fields = change.taskFields.filter { $0.kind != .status && $0.kind != .number }
    // The undo of a move also puts back the claim or the place in the queue that the move had ended.
    if change.newStatus != nil, change.comment == nil, fields.allSatisfy({ $0.kind == .work }) { return }
    // A change that holds nothing at all says when an import's source last changed the task.
    let isBare = change.taskFields.isEmpty && change.releases.isEmpty
    if isBare || change.comment != nil || change.createsTask || change.workEvent?.agent != nil {
      settled = latest(orLater: change.date)
      undoable = []
    } else if let last = undoable.last, last.replaced == Self.digest(of: fields) {
      undoable.removeLast()
    } else if !fields.isEmpty {
      undoable.append(Edit(date: change.date, replaced: Self.digest(of: fields.compactMap(task.current))))
      guard undoable.count > Self.depth else { return }
      let oldest = undoable.removeFirst().date
      settled = max(settled ?? oldest, oldest)
    }
  }

  func latest(orLater other: Timestamp) -> Timestamp {
    undoable.lazy.map(\.date).reduce(max(settled ?? other, other), max)
  }

  /// FNV-1a, which is the same in every process.
  private static func digest(of fields: [TaskField]) -> Int {
    let bytes = JSON.object(JSONObject(fields.map { ($0.key, $0.value) })).bytes
    return Int(bytes.reduce(UInt32(2_166_136_261)) { ($0 ^ UInt32($1)) &* 16_777_619 })
  }
}
