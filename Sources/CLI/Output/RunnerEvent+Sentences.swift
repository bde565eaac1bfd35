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
      return "\(task.fullLabel) \(item.news)" + (text.map { (item.need.isStalled ? ". " : ": ") + $0 } ?? ".")
    case .cleanedUp(let outcome): return outcome.summary ?? ""
    case .pullRequest(let event): return event.sentence
    case .skipped(let tasks, let reason):
      let more = tasks.count > 5 ? " and \(tasks.count - 5) more" : ""
      let cause = if case .cannotStart(let error) = reason { error.shellHint } else { reason.sentence }
      return "Skipping \(tasks.prefix(5).map(\.fullLabel).joined(separator: ", "))\(more). \(cause)"
    case .awaitsReviews(let count): return QueueWait.reviews(count).explanation
    case .joined(let process):
      return "A runner is there already, as process \(process). The two share the queue and its slots."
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

extension InboxItem {
  fileprivate var news: String {
    switch need {
    case .permission: "needs your permission"
    case .question: "has a question"
    case .review: "is ready for review"
    case .spec: "has a spec for you to read"
    case .givenUp: "was given up"
    case .stopped, .gone, .quiet: "is " + listed.task.title(of: need, at: listed.now).lowercased()
    case .pullRequest, .overruled, .blocked, .unmerged, .proposed: "needs you"
    }
  }
}
