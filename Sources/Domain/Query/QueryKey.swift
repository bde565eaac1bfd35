/// What can stand before the colon of a term.
package enum QueryKey: String, CaseIterable, Sendable {
  case project, status, type, priority, milestone, label, agent, `is`, since, older, created, completed, due, meta

  /// Reads the key of a word. Returns nil if the word is plain text, and throws if its key looks like a typo.
  init?(of word: QueryWord) throws(TransitError) {
    guard let typed = word.key else { return nil }
    if let key = QueryKey(rawValue: typed) {
      self = key
      return
    }
    let names = Self.allCases.map(\.rawValue)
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
    case .is:
      let archived = Set(projects.filter(\.isArchived).map(\.id))
      switch try QueryCondition.State(reading: plain) {
      case .overdue: return .overdue(on: when.today)
      case .queued: return .queued(butIn: archived)
      case .waiting: return .waiting(at: when.now, butIn: archived)
      case let state: return .state(state)
      }
    case .agent: return .named(.agent, Agent(value).shortName)
    case .since: return .changedSince(try when.moment(plain, looking: .back))
    case .older: return .unchangedSince(try when.moment(plain, looking: .back))
    case .created: return .createdSince(try when.moment(plain, looking: .back))
    case .completed: return .completedSince(try when.moment(plain, looking: .back))
    case .due: return .dueBy(plain == "none" ? nil : try when.day(plain, looking: .ahead))
    case .meta:
      guard let equals = value.firstIndex(of: "=") else { return .named(.metadataKey, value) }
      let key = value[..<equals].trimmed
      return .pair(typedKey: key, key: FoldedText(key), value: FoldedText(value[equals...].dropFirst().trimmed))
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
    }
  }
}
