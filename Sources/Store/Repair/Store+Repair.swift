import SystemKit
import TransitDomain

extension Store {
  /// What a repair did.
  package struct Repair {
    /// Where the damaged journal was kept.
    package let copy: String?
    package let savedChanges: Int
    /// Sentences about what could not be read, and what was put in its place.
    package let notes: [String]
  }

  /// Checks the whole journal without trusting the cache, and rebuilds the cache.
  /// - Returns: How many changes the journal holds.
  package func verify() throws(TransitError) -> Int {
    try locked(.exclusive) { try rebuiltSnapshot(forWriting: false).position.entryCount }
  }

  /// Keeps a copy of a damaged journal, and writes a new one with all that can be recovered. Returns nil if nothing is
  /// damaged.
  /// - Parameter published: How many of the first entries a remote holds. It has better copies of any that are in doubt.
  package func repair(published: Int = 0) throws(TransitError) -> Repair? {
    try locked(.exclusive) {
      do {
        _ = try rebuiltSnapshot(forWriting: true)
        return nil
      } catch StoreFault.damaged, StoreFault.cutShort, StoreFault.missing {}
      let bytes = try FileSystem.contents(of: places.journal)
      let copy = "\(places.journal).damaged-\(now().milliseconds)"
      if let bytes { try FileSystem.replace(copy, with: bytes) }
      let cache = Index.saved(in: places.cache)
      var recovery = JournalRecovery(bytes ?? [], acknowledged: cache?.head, published: published)
      recovery.fillGaps(from: cache?.attachFiles() == true ? cache : nil, at: now())
      try Journal.create(at: places.journal, holding: recovery.entries)
      _ = try rebuiltSnapshot(forWriting: true)
      return Repair(copy: bytes == nil ? nil : copy, savedChanges: recovery.entries.count, notes: recovery.notes)
    }
  }
}
