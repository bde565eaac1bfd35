import TransitDomain

/// Remembers what the runner has reported, so that it says each thing once.
struct RunnerLog {
  private var items: Set<String> = []
  private var skipped: [UUID: RunnerEvent.Skip] = [:]
  private var reviews: Int?
  private var wasIdle: Bool = false

  mutating func news(among inbox: [InboxItem]) -> [RunnerEvent] {
    let new = inbox.filter { !items.contains($0.key) }
    items = Set(inbox.map(\.key))
    return new.map(RunnerEvent.needsUser)
  }

  mutating func news(
    skips: [(task: TaskSummary, reason: RunnerEvent.Skip)], reviews newReviews: Int?, isIdle: Bool
  ) -> [RunnerEvent] {
    var groups: [(tasks: [TaskSummary], reason: RunnerEvent.Skip)] = []
    for (task, reason) in skips where skipped[task.id] != reason {
      if let index = groups.firstIndex(where: { $0.reason == reason }) {
        groups[index].tasks.append(task)
      } else {
        groups.append(([task], reason))
      }
    }
    var events = groups.map { RunnerEvent.skipped($0.tasks, $0.reason) }
    if let newReviews, newReviews != reviews { events.append(.awaitsReviews(newReviews)) }
    if isIdle, !wasIdle { events.append(.idle) }
    skipped = Dictionary(skips.map { ($0.task.id, $0.reason) }) { $1 }
    reviews = newReviews
    wasIdle = isIdle
    return events
  }
}
