// Two kinds of change yield to others: the stand-ins of a repair, and an import that another machine made too.
extension Author {
  package static let repair: Author = Author("transit doctor")
}

extension Change {
  /// Clocks below this are an import's. Every other write since 2001 is above it.
  private static let importClocks: Range<Int> = 0..<1_000_000_000_000_000

  /// The first stamp of an imported task or project. It is below every edit, so an import of the same record on
  /// another machine overwrites none, however much later it is made.
  package static func importClock(at now: Timestamp) -> Int { max(0, now.milliseconds) * 100 }

  fileprivate var isImported: Bool { Self.importClocks.contains(clock) && !isStandIn }

  fileprivate func setting(only fields: [TaskField]) -> Change? {
    guard let taskID, !fields.isEmpty else { return nil }
    return Change(id: id, clock: clock, date: date, author: author, content: .task(taskID, fields))
  }

  var isStandIn: Bool { author == .repair }

  /// Whether this is one of the changes that a stand-in was written for: it is older than the repair, or, since clocks
  /// differ, it sets one of the same values.
  fileprivate func isOriginal(of standIn: Change) -> Bool {
    guard !isStandIn else { return false }
    // A task that was lost whole needs these from its stand-in until its own first change is back.
    let basics: [TaskField.Kind] = standIn.createsTask ? [.name, .type, .project] : []
    return date <= standIn.date || taskFields.contains { !basics.contains($0.kind) && standIn.taskFields.contains($0) }
  }
}

extension [Change] {
  /// One task's changes in merge order, less all that yields.
  var inForce: [Change] { withOneImport.withStandInsYielding }

  /// Of several imports, the last counts. The others keep only their numbers, which sync has settled.
  private var withOneImport: [Change] {
    guard let last = lastIndex(where: { $0.isImported && $0.createsTask }), last > 0 else { return self }
    let earlier = self[..<last].compactMap {
      $0.isImported ? $0.setting(only: $0.taskFields.filter { $0.kind == .number }) : $0
    }
    return earlier + self[last...]
  }

  /// Each stand-in is cut down to the fields that have not come back.
  private var withStandInsYielding: [Change] {
    guard contains(where: \.isStandIn) else { return self }
    let released = flatMap(\.releases)
    return indices.compactMap { index in
      let change = self[index]
      guard change.isStandIn else { return change }
      let originals = self[(index + 1)...].filter { $0.isOriginal(of: change) }
      let returned = originals.flatMap(\.taskFields)
      let fields = change.taskFields.filter { field in
        switch field {
        case .number(let number): !originals.contains { $0.claimedNumber == number && !released.contains($0.id) }
        // Moves make claims too.
        case .work: !returned.contains { $0.kind == .work || $0.kind == .status }
        case .name, .description, .type, .project, .created, .standing, .origin, .metadata:
          !returned.contains { $0.key == field.key }
        }
      }
      return change.setting(only: fields)
    }
  }
}
