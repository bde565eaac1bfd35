import SystemKit
import TransitDomain

extension Store {
  /// The size in bytes from which received changes are streamed to the journal instead of held in memory.
  private static let largeSize: Int = 2 << 20

  /// Saves the remote's changes that the store does not have yet, all or none, and returns how many there were.
  /// - Parameter size: About how many bytes they take.
  /// - Throws: Also what `changes` throws, as it is.
  package func receive(_ changes: @escaping ChangeSource, size: Int) throws -> Int {
    guard size < Self.largeSize else { return try receiveMany(changes) }
    var all: [Change] = []
    try changes { all.append($0) }
    guard !all.isEmpty else { return 0 }
    return try write { transaction in
      let new = try transaction.snapshot.unknown(among: all)
      for change in new { transaction.stage(change, isPulled: true) }
      return new.count
    }
  }

  /// Appends the changes as they arrive, and then rebuilds the cache.
  private func receiveMany(_ changes: @escaping ChangeSource) throws -> Int {
    try FileLock.holding(.exclusive, onFolder: places.data, whileWaiting: whileWaiting) {
      try withSnapshot { snapshot in
        var known: Set<UUID> = []
        try snapshot.forEachEntry { known.insert($0.change.id) }
        var sequence = snapshot.position.entryCount
        let written = try snapshot.journal.append(at: snapshot.position.offset) { add in
          try changes { change in
            try change.checkLeavesRoom()
            guard known.insert(change.id).inserted else { return }
            sequence += 1
            try add(JournalEntry(sequence: sequence, change: change, isPulled: true))
          }
        }
        known = []
        if !written.offsets.isEmpty { _ = try rebuiltSnapshot(forWriting: true) }
        return written.offsets.count
      }
    }
  }
}
