import TransitDomain

extension RunnerEvent.Skip {
  /// Why the task is passed over, and what to do about it.
  package var sentence: String {
    switch self {
    case .queuedByAgent: "An agent queued it, and not you. Confirm it in your inbox, or with `transit queue`."
    case .blocked(let links): "It comes after \(links.map(\.text).joined(separator: ", "))."
    case .cannotStart(let error): error.message
    case .usageLimit(_, let task):
      "The agent of \(task) has reached a usage limit. Tell it to go on, or release \(task)."
    case .failures(let agent, let count):
      "With \(agent), \(count) starts in a row have failed quickly. Read why in your inbox, and start the queue again."
    }
  }

  func wait(for task: TaskSummary) -> QueueWait {
    let (reason, subject): (QueueWait.Reason, String) =
      switch self {
      case .queuedByAgent: (.proposed, task.typedID)
      case .blocked(let links): (.blocked, links.first?.typedID ?? "")
      case .cannotStart: (.cannotStart, task.typedID)
      case .usageLimit(let agent, _): (.usageLimit, agent)
      case .failures(let agent, _): (.failures, agent)
      }
    return QueueWait(reason, subject, because: "It skips \(task.fullLabel). \(sentence)")
  }
}

extension QueueWait {
  package static func reviews(_ count: Int) -> QueueWait {
    let waiting = "\(count.counting("handoff")) \(count == 1 ? "is" : "are") waiting"
    return QueueWait(.reviews, "\(count)", because: "Starting nothing more until you review, because \(waiting).")
  }

  static func slots(_ count: Int) -> QueueWait {
    QueueWait(
      .slots, "\(count)",
      because:
        "It keeps \(count.counting("agent")) at work. One that is stalled or has asked you something keeps its slot.")
  }
}
