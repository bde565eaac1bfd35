import TransitCore
import TransitServices

/// What a write did, in a few words.
struct WriteAccount {
  private let changed: [TaskService.Outcome]
  private let isUndo: Bool

  init(_ outcomes: [TaskService.Outcome], from origin: UndoHistory.Origin) {
    changed = outcomes.filter { $0.change != nil }
    if case .undo = origin {
      isUndo = true
    } else {
      isUndo = false
    }
  }

  /// Nil if nothing changed.
  var sentence: String? {
    guard let first = changed.first, let change = first.change else { return nil }
    let task = first.after.task.summary
    let fields = change.taskFields.map(\.title).joined(separator: ", ")
    if first.before.summary.status != task.status {
      return isUndo ? "Undone: \(task.label) is back in \(task.status.title)" : "\(task.label) → \(task.status.title)"
    }
    if fields.isEmpty { return "Commented on \(task.label)" }
    return isUndo ? "Undone: \(task.label) has its \(fields) back" : "Saved \(task.label): \(fields)"
  }
}
