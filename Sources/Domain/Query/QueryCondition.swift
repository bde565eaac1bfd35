/// One value of one term, with every word and time resolved.
enum QueryCondition: Equatable {
  /// What `is:` takes.
  enum State: String, Vocabulary {
    case open, finished, overdue, queued, claimed, waiting, working, question, permission, stalled, stopped, quiet,
      gone, overruled, unmerged, blocked, deleted, proposed, pr
    case givenUp = "given-up"

    static let noun: String = "state"
    static let errorCode: TransitError.Code = .invalidInput

    var aliases: [String] {
      switch self {
      case .waiting: ["needs you", "need you", "inbox"]
      case .question: [AgentState.asking.rawValue]
      case .givenUp: [Need.givenUp.rawValue]
      case .unmerged: [Need.unmerged.title]
      case .pr: [Need.pullRequest.rawValue]
      default: []
      }
    }
  }

  case text(SearchText)
  case comment(FoldedText)
  case project(Set<UUID>)
  case status(Status)
  case type(TaskType)
  /// The value nil matches tasks that have no priority set.
  case priority(Priority?)
  case name(NamesInUse.Kind, typed: String, FoldedText)
  case noName(NamesInUse.Kind)
  case pair(typedKey: String, key: FoldedText, value: FoldedText)
  case state(State)
  case overdue(on: Day)
  /// An archived project's tasks are never in the queue, and never need the user.
  case queued(butIn: Set<UUID>)
  case needing(Set<Need>, at: Timestamp, butIn: Set<UUID>)
  case working(at: Timestamp)
  case changedSince(Timestamp)
  case unchangedSince(Timestamp)
  case createdSince(Timestamp)
  case completedSince(Timestamp)
  /// The value nil matches tasks that have no due day.
  case dueBy(Day?)

  static func named(_ kind: NamesInUse.Kind, _ name: String) -> QueryCondition {
    let folded = FoldedText(name.trimmed)
    return folded.text == "none" && kind != .metadataKey ? .noName(kind) : .name(kind, typed: name, folded)
  }

  /// The name that this condition refers to, if any, for checking against `NamesInUse`.
  var name: (NamesInUse.Kind, String)? {
    if case .name(let kind, let typed, _) = self { return (kind, typed) }
    if case .pair(let typed, _, _) = self { return (.metadataKey, typed) }
    return nil
  }

  var needsFinishedTask: Bool {
    if case .status(let status) = self { return status.isTerminal }
    if case .completedSince = self { return true }
    if case .needing([.unmerged], _, _) = self { return true }
    return self == .state(.finished) || self == .state(.deleted)
  }

  var needsOpenTask: Bool {
    if case .status(let status) = self { return !status.isTerminal }
    if case .state(let state) = self { return state != .finished && state != .deleted }
    switch self {
    case .overdue, .queued: return true
    default: return false
    }
  }

  /// Returns whether the task meets this condition.
  /// - Parameter text: Caches the task's searchable text. It is filled in when it is first needed.
  func holds(for task: TaskSummary, text: inout FoldedText?, comments: CommentMatches, in zone: Zone) -> Bool {
    switch self {
    case .text(let phrase):
      let haystack = text ?? task.searchableText
      text = haystack
      return phrase.matches(task, text: haystack)
    case .comment(let phrase): return comments.has(phrase, on: task.id)
    case .project(let ids): return ids.contains(task.projectID)
    case .status(let status): return task.status == status
    case .type(let type): return task.type == type
    case .priority(let priority): return priority == nil ? task.chosenPriority == nil : task.priority == priority
    case .name(let kind, _, let name): return kind.names(of: task).contains { FoldedText($0) == name }
    case .noName(let kind): return kind.names(of: task).isEmpty
    case .pair(_, let key, let value):
      return task.metadata.contains { FoldedText($0.key) == key && FoldedText($0.value.trimmed) == value }
    case .state(.deleted): return task.isDeleted
    case .state(.pr): return task.openPullRequest != nil
    case .state(.blocked): return task.isBlocked
    case .state(let state):
      return state == .claimed ? task.work.claim != nil : task.status.isTerminal == (state == .finished)
    case .queued(let archived): return task.work.queue != nil && !archived.contains(task.projectID)
    case .needing(let needs, let now, let archived):
      return !needs.isDisjoint(with: task.needs(at: now)) && !archived.contains(task.projectID)
    case .working(let now): return task.agentState(at: now) == .working
    case .overdue(let today): return task.isOverdue(on: today, in: zone)
    case .changedSince(let moment): return task.changed >= moment
    case .unchangedSince(let moment): return task.changed < moment
    case .createdSince(let moment): return task.created >= moment
    case .completedSince(let moment): return task.status.isTerminal && task.finished >= moment
    case .dueBy(let limit):
      guard let due = task.due(in: zone) else { return limit == nil }
      return limit.map { due <= $0 } ?? false
    }
  }
}

extension TaskSummary {
  /// The text that a query searches: the name, description and metadata values. Line breaks separate them, so that no
  /// phrase matches across two.
  package var searchableText: FoldedText {
    var text = FoldedText(name)
    for part in [description ?? ""] + metadata.values {
      text.append("\n")
      text.append(part)
    }
    return text
  }
}
