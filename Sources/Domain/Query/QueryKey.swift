/// What can stand before the colon of a term.
package enum QueryKey: String, CaseIterable, Sendable {
  case project, status, type, priority, milestone, label, agent, `is`, since, older, created, completed, due, meta,
    comment

  /// Reads the key of a word. Returns nil if the word is plain text, and throws if its key looks like a typo.
  init?(of word: QueryWord) throws(TransitError) {
    guard let typed = word.key else { return nil }
    if let key = QueryKey(rawValue: typed) {
      self = key
      return
    }
    // Text such as `commit:1a2b` or `content:` is close to `comment`, and must stay text.
    let names = Self.allCases.filter { $0 != .comment || typed == "comments" }.map(\.rawValue)
    // Nearly any two letters are a near miss of `is`.
    guard word.looksLikeTerm, typed.count > 2 || typed == "si", let meant = typed.closest(among: names) else {
      return nil
    }
    throw .inQuery(
      term: String(word.source),
      .badInput(.notAQueryKey(typed, meant: meant)))
  }

  /// Returns whether a command-line argument is a negated term, such as `-label:ui`, and not an option.
  package static func isNegatedTerm(_ text: String) -> Bool {
    guard let word = QueryWord.split(text).first, word.isNegated, let key = word.key else { return false }
    return QueryKey(rawValue: key) != nil
  }

  func condition(for value: String, when: When, projects: [Project]) throws(TransitError) -> QueryCondition {
    guard !value.isEmpty else { throw .badInput(.missingQueryValue) }
    let plain = FoldedText(value).text
    switch self {
    case .project:
      let ids = projects.filter { FoldedText($0.name).text == plain || $0.id.text == plain }.map(\.id)
      guard !ids.isEmpty else { throw .noProjectNamed(value, known: projects.map(\.name)) }
      return .project(Set(ids))
    case .status: return .status(try Status(reading: plain))
    case .type: return .type(try TaskType(reading: plain))
    case .priority: return .priority(plain == "none" ? nil : try Priority(reading: plain))
    case .milestone: return .named(.milestone, value)
    case .label: return .named(.label, value)
    case .is: return try Self.condition(forState: plain, when: when, projects: projects)
    case .agent: return .named(.agent, Agent(value).shortName)
    case .since: return .changedSince(try when.moment(plain, looking: .back))
    case .older: return .unchangedSince(try when.moment(plain, looking: .back))
    case .created: return .createdSince(try when.moment(plain, looking: .back))
    case .completed: return .completedSince(try when.moment(plain, looking: .back))
    case .due: return .dueBy(plain == "none" ? nil : try when.day(plain, looking: .ahead))
    case .comment: return .comment(FoldedText(value))
    case .meta:
      guard let equals = value.firstIndex(of: "=") else { return .named(.metadataKey, value) }
      let key = value[..<equals].trimmed
      return .pair(typedKey: key, key: FoldedText(key), value: FoldedText(value[equals...].dropFirst().trimmed))
    }
  }

  /// Reads the value of `is:`. It may also be a status, because cards show some of those as badges.
  private static func condition(forState word: String, when: When, projects: [Project]) throws(TransitError)
    -> QueryCondition
  {
    if let status = Status(typed: word) { return .status(status) }
    let archived = Set(projects.filter(\.isArchived).map(\.id))
    func needing(_ needs: [Need]) -> QueryCondition { .needing(Set(needs), at: when.now, butIn: archived) }
    let state = try QueryCondition.State(reading: word)
    return switch state {
    case .open, .finished, .claimed, .blocked, .deleted, .pr: .state(state)
    case .overdue: .overdue(on: when.today)
    case .queued: .queued(butIn: archived)
    case .working: .working(at: when.now)
    case .waiting: needing(Need.allCases)
    case .question: needing([.question])
    case .stalled: needing([.stopped, .quiet, .gone])
    case .permission: needing([.permission])
    case .stopped: needing([.stopped])
    case .quiet: needing([.quiet])
    case .gone: needing([.gone])
    case .overruled: needing([.overruled])
    case .unmerged: needing([.unmerged])
    case .givenUp: needing([.givenUp])
    case .proposed: needing([.proposed])
    }
  }

  /// Returns the values that completion offers for this key.
  func choices(projects: [Project], names: NamesInUse) -> [String] {
    switch self {
    case .project: projects.map(\.name)
    case .status: Status.names
    case .type: TaskType.names
    case .priority: Priority.names + ["none"]
    case .milestone: names.sorted(.milestone) + ["none"]
    case .label: names.sorted(.label) + ["none"]
    case .agent: names.sorted(.agent) + ["none"]
    case .is: QueryCondition.State.names
    case .since, .older, .created, .completed: When.words.filter { $0 != "tomorrow" }
    case .due: When.words + ["none"]
    case .meta: names.sorted(.metadataKey)
    case .comment: []
    }
  }
}
