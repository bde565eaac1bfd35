import TransitApplication
import TransitDomain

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
    let task = first.after.summary
    if !isUndo, let deed = change.workEvent?.deed { return "\(deed) \(changed.map(\.after.summary).label)" }
    guard changed.count == 1 else { return sentenceForMany }
    let fields = change.taskFields.map(\.title).joined(separator: ", ")
    if first.before.status != task.status {
      return isUndo ? "Undone: \(task.label) is back in \(task.status.title)" : "\(task.label) → \(task.status.title)"
    }
    if !isUndo, fields == PlanKey.priority.rawValue { return "\(task.label) has \(task.priority.rawValue) priority" }
    if change.workEvent != nil { return "Undone: \(task.label) is back as it was" }
    if fields.isEmpty { return "Commented on \(task.label)" }
    return isUndo ? "Undone: \(task.label) has its \(fields) back" : "Saved \(task.label): \(fields)"
  }

  private var sentenceForMany: String {
    let tasks = changed.map(\.after.summary)
    guard !isUndo else { return "Undone: \(tasks.label) are back as they were" }
    let fields = Set(changed.flatMap { $0.change?.taskFields.map(\.title) ?? [] }).sorted()
    guard fields == [TaskField.Kind.status.rawValue] else {
      return fields.isEmpty ? "Commented on \(tasks.label)" : "Saved \(tasks.label): \(fields.joined(separator: ", "))"
    }
    return tasks.shared(\.status).map { "\(tasks.label) → \($0.title)" } ?? "Moved \(tasks.label)"
  }
}
