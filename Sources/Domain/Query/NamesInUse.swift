/// The milestones, labels, agents and metadata keys that tasks use. Queries are checked and completed against them.
package struct NamesInUse: Equatable, Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case milestone, label, agent
    case metadataKey = "metadata key"

    package func names(of task: TaskSummary) -> [String] {
      switch self {
      case .milestone: task.milestoneName.map { [$0] } ?? []
      case .label: task.labels
      case .agent: task.work.claim.map { [$0.agent.shortName] } ?? []
      case .metadataKey: Array(task.metadata.keys)
      }
    }
  }

  private var spellings: [Kind: Set<String>] = [:]

  package init(of tasks: [TaskSummary] = []) {
    for task in tasks { add(task) }
  }

  package mutating func add(_ task: TaskSummary) {
    for kind in Kind.allCases {
      for name in kind.names(of: task) { spellings[kind, default: []].insert(name) }
    }
  }

  /// Returns the names of one kind, sorted, with one spelling for names that differ only in case or accents.
  package func sorted(_ kind: Kind) -> [String] {
    let byFolded = Dictionary(grouping: spellings[kind] ?? []) { FoldedText($0).text }
    return byFolded.sorted { $0.key < $1.key }.compactMap { $0.value.min() }
  }

  /// Throws if no task has this milestone or label. An unknown agent or metadata key is refused only if it looks like a
  /// typo, because a script may ask for one that no task has yet.
  func check(_ name: String, as kind: Kind) throws(TransitError) {
    let known = sorted(kind)
    let folded = FoldedText(name.trimmed)
    guard !known.contains(where: { FoldedText($0) == folded }) else { return }
    guard kind == .milestone || kind == .label || name.closest(among: known) != nil else { return }
    throw .badInput(.nameNotInUse(kind, name, known: known))
  }
}
