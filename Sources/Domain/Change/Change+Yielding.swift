// Two kinds of change yield to others: the stand-ins of a repair, and an import that another machine made too.
extension Author {
  /// Signs the changes that Transit makes by itself, such as giving a number or settling a clash in sync.
  package static let transit: Author = Author("transit")
  package static let repair: Author = Author("transit doctor")
}

extension Change {
  /// Clocks below this are an import's. Every other write since 2001 is above it.
  private static let importClocks: Range<Int> = 0..<1_000_000_000_000_000

  /// The first stamp of an imported task or project. It is below every edit, so an import of the same record on
  /// another machine overwrites none, however much later it is made.
  package static func importClock(at now: Timestamp) -> Int { max(0, now.milliseconds) * 100 }

  fileprivate var isImported: Bool { Self.importClocks.contains(clock) && !isStandIn }

  fileprivate func setting(only fields: [TaskField], comment: String? = nil) -> Change? {
    guard let taskID, !fields.isEmpty || comment != nil else { return nil }
    return Change(id: id, clock: clock, date: date, author: author, content: .task(taskID, fields), comment: comment)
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

  /// Of several imports, the first counts, as on one machine. The others keep their numbers, which sync has settled, and
  /// the comments that are new.
  private var withOneImport: [Change] {
    let starts = indices.lazy.filter { self[$0].isImported && self[$0].createsTask }
    guard let second = starts.dropFirst().first else { return self }
    var comments = Set(self[..<second].compactMap(\.comment))
    let later: [Change] = self[second...].compactMap { change in
      guard change.isImported else { return change }
      let isNew = change.comment.map { comments.insert($0).inserted } ?? false
      return change.setting(
        only: change.taskFields.filter { $0.kind == .number }, comment: isNew ? change.comment : nil)
    }
    return self[..<second] + later
  }

  /// Each stand-in is cut down to the fields that have not come back.
  private var withStandInsYielding: [Change] {
    guard contains(where: \.isStandIn) else { return self }
    let released = flatMap(\.releases)
    return indices.compactMap { index in
      let change = self[index]
      guard change.isStandIn else { return change }
      let originals = self[(index + 1)...].filter { $0.isOriginal(of: change) }
      // Transit 1.0 stamps the stand-in for a first change past all others, where it would undo the edits since.
      let first = change.createsTask ? self[..<index].first { $0.createsTask && !$0.isStandIn }?.taskFields ?? [] : []
      let returned = originals.flatMap(\.taskFields)
      let fields = change.taskFields.filter { !first.contains($0) }.filter { field in
        switch field {
        case .number(let number): !originals.contains { $0.grantedNumber == number && !released.contains($0.id) }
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
