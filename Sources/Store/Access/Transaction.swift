import TransitDomain

/// Collects changes that are saved together or not at all.
///
/// `Store.write` creates one while it holds the lock. The caller reads from `snapshot` and stages changes with
/// `record`. When the caller returns, the store appends them to the journal. The snapshot does not show staged changes.
package final class Transaction {
  package let snapshot: Snapshot
  package let now: Timestamp
  package private(set) var highestNumber: Int
  private(set) var entries: [JournalEntry] = []
  private(set) var freshTasks: Set<UUID> = []
  /// The highest clock that has been staged for each subject.
  private var clocks: [Change.Subject: Int] = [:]

  init(_ snapshot: Snapshot, now: Timestamp) {
    self.snapshot = snapshot
    self.now = now
    highestNumber = snapshot.highestNumber
  }

  /// Returns an id for a task that is about to be created, and notes that the task has no stored changes to look up.
  /// - Parameter id: The id to use. No existing change may refer to it.
  package func newTaskID(_ id: UUID = UUID()) -> UUID {
    freshTasks.insert(id)
    return id
  }

  /// Stages a change to a task or project that an import creates. Its clock is lower than that of any ordinary edit.
  package func recordImported(_ content: Change.Content, by author: Author, comment: String? = nil, date: Timestamp) {
    let clock = clocks[content.subject].map { $0 + 1 } ?? Change.importClock(at: now)
    stage(Change(clock: clock, date: date, author: author, content: content, comment: comment), isPulled: false)
  }

  /// Creates and stages a change whose clock is higher than that of every other change to its task or project. Clocks
  /// are kept per subject, so one wrong clock does not affect other tasks.
  /// - Parameter storedClock: The subject's highest clock in the snapshot. Passing it saves a lookup.
  @discardableResult
  package func record(
    _ content: Change.Content, by author: Author, comment: String? = nil,
    revoking grants: [UUID] = [], context: ChangeContext = ChangeContext(), after storedClock: Int? = nil
  ) throws -> Change {
    let subject = content.subject
    let latest = max(try storedClock ?? self.storedClock(of: subject), clocks[subject] ?? 0)
    let change = Change(
      clock: Change.clock(after: latest, at: now), date: now, author: author, content: content,
      comment: comment,
      revokedGrants: grants, context: context)
    stage(change, isPulled: false)
    return change
  }

  package var changes: [Change] { entries.map(\.change) }

  /// Forgets all that was staged, so that nothing is saved.
  package func discard() { entries = [] }

  /// Stages a change that already has its id and clock. Precondition: the store does not hold the change yet.
  package func stage(_ change: Change, isPulled: Bool) {
    clocks[change.subject] = max(clocks[change.subject] ?? 0, change.clock)
    highestNumber = max(highestNumber, change.grantedNumber ?? 0)
    entries.append(
      JournalEntry(sequence: snapshot.position.entryCount + entries.count + 1, change: change, isPulled: isPulled))
  }

  private func storedClock(of subject: Change.Subject) throws -> Int {
    if case .task(let id) = subject, freshTasks.contains(id) { return 0 }
    return try snapshot.clock(of: subject)
  }
}
