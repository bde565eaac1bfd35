import TransitCore

/// Other tools' words for statuses and types.
package enum Vocabularies {
  package static let statuses: [(status: Status, words: [String])] = [
    (
      .idea,
      [
        "open", "new", "backlog", "triage", "pending", "waiting", "deferred", "pinned", "reopened", "not started",
        "icebox",
      ]
    ),
    (.planning, ["to do", "planned", "selected for development", "next", "blocked", "on hold"]),
    (.inProgress, ["doing", "started", "active", "hooked", "in development", "wip"]),
    (.readyForReview, ["review", "in review", "code review"]),
    (.done, ["closed", "completed", "complete", "resolved", "finished", "fixed"]),
    (
      .abandoned,
      [
        "canceled", "cancelled", "deleted", "duplicate", "won't do", "won't fix", "not planned", "rejected", "declined",
        "cannot reproduce",
      ]
    ),
  ]

  package static let types: [(type: TaskType, words: [String])] = [
    (.bug, ["defect", "incident"]), (.feature, ["story", "epic", "improvement", "enhancement", "new feature"]),
    (.chore, ["task", "sub-task", "maintenance"]), (.research, ["spike", "question", "investigation"]),
    (.documentation, ["docs", "doc"]),
  ]

  private static let statusByKey: [String: Status] = lookup(statuses)
  private static let typeByKey: [String: TaskType] = lookup(types)

  static func status(_ word: String) -> Status? { statusByKey[key(word)] }
  static func type(_ word: String) -> TaskType? { typeByKey[key(word)] }

  /// A word's letters and digits, in lower case.
  static func key(_ word: String) -> String {
    let kept = word.lowercased().filter { $0.isLetter || $0.isNumber }
    return kept.isEmpty ? word.trimmed : kept
  }

  private static func lookup<Word: Vocabulary>(_ table: [(Word, [String])]) -> [String: Word] {
    let pairs = Word.allCases.map { ($0.rawValue, $0) } + table.flatMap { value, words in words.map { ($0, value) } }
    return Dictionary(pairs.map { (key($0.0), $0.1) }) { first, _ in first }
  }
}
