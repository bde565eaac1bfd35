// A repair writes stand-ins for changes that were lost. They yield if the real ones come back.
extension Author {
  package static let repair: Author = Author("transit doctor")
}

extension Change {
  var isStandIn: Bool { author == .repair }

  /// Whether this is one of the changes that a stand-in was written for: it is older than the repair, or it says
  /// something that no later change would say again.
  fileprivate func isOriginal(of standIn: Change) -> Bool {
    guard !isStandIn else { return false }
    return date <= standIn.date
      || taskFields.contains { [.created, .status, .number].contains($0.kind) && standIn.taskFields.contains($0) }
  }
}

extension [Change] {
  /// One task's changes in merge order, with each stand-in cut down to the fields that have not come back.
  var withStandInsYielding: [Change] {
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
      guard let task = change.taskID, !fields.isEmpty else { return nil }
      return Change(
        id: change.id, clock: change.clock, date: change.date, author: change.author, content: .task(task, fields))
    }
  }
}
