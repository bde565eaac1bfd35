extension Prerequisites.Link {
  /// The task's ID, with what is wrong if it is finished and still blocks. For example, `T-3 (not merged)`.
  package var text: String {
    switch state {
    case .open: typedID
    case .met: typedID + " (done)"
    case .unmerged: typedID + " (not merged)"
    case .abandoned: typedID + " (abandoned)"
    case .deleted: typedID + " (deleted)"
    case .unknown: typedID + " (not synced yet)"
    }
  }
}

extension TaskSummary {
  /// What a blocked task waits for, such as `After T-3, T-4`. It is nil for any other task.
  package var waitingFor: String? {
    isBlocked ? "After " + prerequisites.unmet.map(\.text).joined(separator: ", ") : nil
  }

  /// Why the queue can never reach the task, and what to do. It is nil for any other task.
  package var deadlock: String? {
    guard isDeadlocked else { return nil }
    if !deadSteps.isEmpty {
      return "It is done only when its steps are, and they include \(deadSteps.map(\.text).joined(separator: ", ")). "
        + "Restore that, or dismiss this item to go on without it."
    }
    if let parent = prerequisites.deadParent {
      return "It is a step of \(parent.text), so the queue skips it. Restore that, or abandon this step too."
    }
    let reason =
      prerequisites.isInCycle
      ? "Edits on two machines have made this task wait for itself. It comes after \(prerequisites.unmet.map(\.typedID).joined(separator: ", ")), which in turn waits for it."
      : "It comes after \(prerequisites.links.filter(\.isDeadEnd).map(\.text).joined(separator: ", "))."
    return reason + " No agent will take it until you edit what it comes after."
  }
}
