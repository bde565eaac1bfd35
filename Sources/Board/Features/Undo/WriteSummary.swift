import TransitApplication
import TransitDomain

/// Describes what a write did, for the footer.
struct WriteSummary {
  private let changed: [TaskService.Outcome]
  private let isUndo: Bool

  init(_ outcomes: [TaskService.Outcome], from origin: UndoHistory.Origin) {
    changed = outcomes.filter { $0.change != nil }
    isUndo = origin.isUndo
  }

  /// The description, or nil if the write changed nothing.
  var sentence: String? {
    guard let first = changed.first, let change = first.change else { return nil }
    let task = first.after.summary
    if first.before.isDeleted != task.isDeleted {
      let label = changed.map(\.after.summary).label
      guard isUndo else { return (task.isDeleted ? "Deleted " : "Restored ") + label }
      return "Undone: \(label) \(changed.count == 1 ? "is" : "are") \(task.isDeleted ? "gone" : "back")"
    }
    if change.taskFields.map(\.kind) == [.comment] {
      let isRemoved = task.commentCount < first.before.commentCount
      guard isUndo else { return "\(isRemoved ? "Deleted" : "Saved") a comment on \(task.label)" }
      return "Undone: the comment on \(task.label) is \(isRemoved ? "gone" : "back as it was")"
    }
    if first.isDismissal { return "Dismissed \(changed.map(\.after.summary).label)" }
    if change.workEvent?.isAnswer == true { return "Answered \(task.label): \(change.comment ?? "")" }
    if change.workEvent?.isVerdict == true, !task.stepIDs.isEmpty {
      return "Approved \(task.label), and queued its \(task.stepIDs.count.counting("step"))"
    }
    if !isUndo, let pastTense = change.workEvent?.pastTense {
      return "\(pastTense) \(changed.map(\.after.summary).label)"
    }
    guard changed.count == 1 else { return sentenceForMany }
    let fields = change.taskFields.map(\.noun).withoutRepeats.joined(separator: ", ")
    if first.before.status != task.status {
      return isUndo ? "Undone: \(task.label) is back in \(task.status.title)" : "\(task.label) → \(task.status.title)"
    }
    if !isUndo, change.taskFields.count == 1, change.taskFields.allSatisfy(\.isPriority) {
      return "\(task.label) has \(task.priority.rawValue) priority"
    }
    if change.workEvent != nil { return "Undone: \(task.label) is back as it was" }
    if change.taskFields.isEmpty { return "Commented on \(task.label)" }
    return isUndo ? "Undone: \(task.label) has its \(fields) back" : "Saved \(task.label): \(fields)"
  }

  /// Whether the write has put one task in the queue, where it stays until something starts an agent.
  var leavesTaskWaiting: Bool {
    guard !isUndo, changed.count == 1 else { return false }
    return !changed[0].before.work.isQueuedByUser && changed[0].after.summary.work.needsNewAgent
  }

  private var sentenceForMany: String {
    let tasks = changed.map(\.after.summary)
    guard !isUndo else { return "Undone: \(tasks.label) are back as they were" }
    let fields = changed.flatMap { $0.change?.taskFields ?? [] }
    guard !fields.isEmpty else { return "Commented on \(tasks.label)" }
    guard fields.allSatisfy({ $0.kind == .status }) else {
      return "Saved \(tasks.label): \(Set(fields.map(\.noun)).sorted().joined(separator: ", "))"
    }
    return tasks.shared(\.status).map { "\(tasks.label) → \($0.title)" } ?? "Moved \(tasks.label)"
  }
}

extension TaskField {
  fileprivate var isPriority: Bool {
    guard case .metadata(let key, _) = self else { return false }
    return PlanKey(rawValue: key) == .priority
  }
}
