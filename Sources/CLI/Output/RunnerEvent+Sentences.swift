import TransitApplication
import TransitDomain
import TransitPresentation

extension RunnerEvent {
  /// One line for the output of `transit run`.
  func sentence(endsWhenIdle: Bool) -> String {
    switch self {
    case .started(let started):
      return
        "\(started.isRestart ? "Restarted" : "Started") \(started.agent) on \(started.task.fullLabel): \(started.task.name)"
    case .needsUser(let item):
      let task = item.listed.task
      let text = item.need == .permission ? nil : item.text.flatMap(Self.gist)
      return "\(task.fullLabel) \(item.need.news)" + (text.map { ": " + $0 } ?? ".")
    case .cleanedUp(let outcome): return outcome.summary ?? ""
    case .skipped(let tasks, let reason):
      let more = tasks.count > 5 ? " and \(tasks.count - 5) more" : ""
      return "Skipping \(tasks.prefix(5).map(\.fullLabel).joined(separator: ", "))\(more). \(reason.sentence)"
    case .halted(.reviews(let count)):
      return
        "Starting nothing more until you review, because \(count.counting("handoff")) \(count == 1 ? "is" : "are") waiting."
    case .halted(.usageLimit(let task)):
      return
        "Starting nothing more, because the agent of \(task) has reached a usage limit. Tell it to go on, or release \(task)."
    case .halted(.failures(let count)):
      return
        "Starting nothing more, because \(count) starts in a row have failed quickly. See `transit inbox`, and then run again."
    case .idle:
      return endsWhenIdle
        ? "Nothing is working, and nothing more can start." : "Nothing is working. Waiting for the queue."
    }
  }

  /// Returns a text's first line. If the text ends with the output of a program, its last line names the cause, so that
  /// is added.
  private static func gist(of text: String) -> String? {
    let lines = text.lines.filter { !$0.isBlank }
    guard let first = lines.first, let last = lines.last else { return nil }
    let endsWithOutput = lines.count > 1 && (first.hasSuffix(":") || last.hasPrefix("    "))
    return endsWithOutput ? first + (lines.count > 2 ? " … " : " ") + last.trimmed : first
  }
}

extension RunnerEvent.Skip {
  fileprivate var sentence: String {
    switch self {
    case .queuedByAgent: "An agent queued it, and not you. Confirm it with `transit queue`."
    case .blocked(let links): "It comes after \(links.map(\.text).joined(separator: ", "))."
    case .cannotStart(let error): error.shellHint
    }
  }
}

extension Need {
  fileprivate var news: String {
    switch self {
    case .permission: "needs your permission"
    case .question: "has a question"
    case .review: "is ready for review"
    case .spec: "has a spec for you to read"
    case .givenUp: "was given up"
    case .stopped: "has stopped"
    case .gone: "needs you, because its agent is gone"
    case .quiet: "has gone quiet"
    case .overruled, .blocked, .unmerged: "needs you"
    }
  }
}
