// Two kinds of change give way to others in a merge. One is a stand-in, which a repair writes in place of a lost
// change. The other is a second import of a record that another machine has imported too.

extension Change {
  /// The clocks that are reserved for imports. Any ordinary write since 2001 has a higher one.
  private static let importClocks: Range<Int> = 0..<1_000_000_000_000_000

  /// Returns the first clock for an imported task or project. It is lower than that of any edit, so importing the same
  /// record later on another machine cannot overwrite an edit.
  package static func importClock(at now: Timestamp) -> Int { max(0, now.milliseconds) * 100 }

  package var isImported: Bool { Self.importClocks.contains(clock) && !isStandIn }

  fileprivate func setting(only fields: [TaskField], comment: String? = nil) -> Change? {
    guard let taskID, !fields.isEmpty || comment != nil else { return nil }
    return Change(id: id, clock: clock, date: date, author: author, content: .task(taskID, fields), comment: comment)
  }

  var isStandIn: Bool { author.role == .repair }

  /// Returns whether this is one of the lost changes that `standIn` replaced. It is if it is no newer than the repair
  /// or, because clocks can differ, if it sets one of the same values.
  fileprivate func isOriginal(of standIn: Change) -> Bool {
    guard !isStandIn else { return false }
    // A task that was lost entirely keeps these fields from its stand-in until its own first change is back.
    let basics: [TaskField.Kind] = standIn.createsTask ? [.name, .type, .project] : []
    return date <= standIn.date || taskFields.contains { !basics.contains($0.kind) && standIn.taskFields.contains($0) }
  }
}

extension [Change] {
  /// These changes without duplicate imports, and without stand-in values whose originals have come back. Precondition:
  /// they belong to one task and are in merge order.
  var inForce: [Change] { withOneImport.withStandInsReduced.withCommentsEdited }

  /// These changes, in merge order, with each comment as its author has last left it.
  package var withCommentsEdited: [Change] {
    var texts: [UUID: String?] = [:]
    for change in self {
      for case .comment(let id, let text) in change.taskFields { texts[id] = .some(text) }
    }
    return texts.isEmpty ? self : map { change in texts[change.id].map(change.withComment) ?? change }
  }

  /// The changes with only the first import kept whole. Later imports keep just their numbers, which sync has settled,
  /// and their new comments.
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

  /// The changes with each stand-in reduced to the fields whose original changes are still missing.
  private var withStandInsReduced: [Change] {
    guard contains(where: \.isStandIn) else { return self }
    let released = flatMap(\.revokedGrants)
    return indices.compactMap { index in
      let change = self[index]
      guard change.isStandIn else { return change }
      let originals = self[(index + 1)...].filter { $0.isOriginal(of: change) }
      // The stand-in for a first change can be stamped past all others, where it would undo the edits since.
      let first = change.createsTask ? self[..<index].first { $0.createsTask && !$0.isStandIn }?.taskFields ?? [] : []
      let returned = originals.flatMap(\.taskFields)
      let fields = change.taskFields.filter { !first.contains($0) }.filter { field in
        switch field {
        case .number(let number): !originals.contains { $0.grantedNumber == number && !released.contains($0.id) }
        // A status change can make a claim too, so it also replaces the stand-in's work state.
        case .work: !returned.contains { $0.kind == .work || $0.kind == .status }
        case .name, .description, .patch, .type, .project, .created, .standing, .origin, .metadata, .after, .deleted,
          .comment, .spec, .approved, .stepOf:
          !returned.contains { $0.key == field.key }
        }
      }
      return change.setting(only: fields)
    }
  }
}
