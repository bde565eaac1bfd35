/// What tasks can be sorted by. Ties are broken by number.
package enum TaskOrder: String, Sendable {
  case number, priority, due, changed, status, type, project, name, milestone, labels

  /// The sort key, which is computed once for each task. A task that lacks the value comes last.
  private struct Key {
    var rank: Int = 0
    var day: Int = 0
    var text: String = ""
  }

  /// Returns the indices of `tasks`, sorted in this order. The most urgent, soonest due or latest changed comes first.
  package func positions(of tasks: [TaskSummary], projects: [UUID: Project], zone: Zone) -> [Int] {
    let keys = tasks.map { key(of: $0, projects: projects, zone: zone) }
    let numbers = tasks.map { $0.number ?? .max }
    return tasks.indices.sorted { left, right in
      if keys[left].rank != keys[right].rank { return keys[left].rank < keys[right].rank }
      if keys[left].day != keys[right].day { return keys[left].day < keys[right].day }
      if keys[left].text != keys[right].text { return keys[left].text < keys[right].text }
      if numbers[left] != numbers[right] { return numbers[left] < numbers[right] }
      return TaskSummary.inNumberOrder(tasks[left], tasks[right])
    }
  }

  private func key(of task: TaskSummary, projects: [UUID: Project], zone: Zone) -> Key {
    func byText(_ text: String?) -> Key { Key(rank: text == nil ? 1 : 0, text: FoldedText(text ?? "").text) }
    switch self {
    case .number: return Key()
    case .priority: return Key(rank: task.priority.rank, day: task.due(in: zone)?.number ?? .max)
    case .due: return Key(rank: task.due(in: zone)?.number ?? .max, day: task.priority.rank)
    case .changed: return Key(rank: -task.changed.milliseconds)
    case .status: return Key(rank: Status.allCases.firstIndex(of: task.status) ?? 0)
    case .type: return Key(rank: TaskType.allCases.firstIndex(of: task.type) ?? 0)
    case .project: return byText(projects[task.projectID]?.name)
    case .name: return byText(task.name)
    case .milestone: return byText(task.milestoneName)
    case .labels: return byText(Labels.joined(task.labels))
    }
  }
}

/// The orders that commands and intents offer.
package enum ListOrder: String, Vocabulary {
  case number, priority, due, changed

  package static let noun: String = "sort key"
  package static let errorCode: TransitError.Code = .invalidInput

  package var order: TaskOrder { TaskOrder(rawValue: rawValue) ?? .number }
}
