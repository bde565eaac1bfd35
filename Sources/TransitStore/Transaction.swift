import TransitCore

/// Changes that are saved together or not at all. Its snapshot shows the store as it was before them.
package final class Transaction {
  package let snapshot: Snapshot
  package let now: Timestamp
  package private(set) var highestNumber: Int
  private(set) var entries: [JournalEntry] = []
  private(set) var freshTasks: Set<UUID> = []
  private var clock: Int

  init(_ snapshot: Snapshot, now: Timestamp) {
    self.snapshot = snapshot
    self.now = now
    clock = snapshot.clock
    highestNumber = snapshot.highestNumber
  }

  /// An id for a task that is about to be created.
  package func newTaskID() -> UUID {
    let id = UUID()
    freshTasks.insert(id)
    return id
  }

  /// Stamps a new change and stages it.
  /// - Parameter date: When it happened, if not now.
  @discardableResult
  package func record(
    _ content: Change.Content, by author: Author, comment: String? = nil,
    releasing claims: [UUID] = [], date: Timestamp? = nil
  ) -> Change {
    let change = Change(
      clock: Change.clock(after: clock, at: now), date: date ?? now, author: author, content: content, comment: comment,
      releases: claims)
    stage(change, isPulled: false)
    return change
  }

  package var changes: [Change] { entries.map(\.change) }

  /// Forgets all that was staged, so that nothing is saved.
  package func discard() { entries = [] }

  /// Stages a change that was stamped elsewhere. The caller makes sure that the store does not hold it yet.
  package func stage(_ change: Change, isPulled: Bool) {
    clock = max(clock, change.clock)
    highestNumber = max(highestNumber, change.claimedNumber ?? 0)
    entries.append(
      JournalEntry(sequence: snapshot.position.entryCount + entries.count + 1, change: change, isPulled: isPulled))
  }
}
