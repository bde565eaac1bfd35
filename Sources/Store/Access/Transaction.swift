import TransitDomain

/// Changes that are saved together or not at all. Its snapshot shows the store as it was before them.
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

  /// An id for a task that is about to be created.
  /// - Parameter id: The caller makes sure that no change is about it yet.
  package func newTaskID(_ id: UUID = UUID()) -> UUID {
    freshTasks.insert(id)
    return id
  }

  /// Stages a change that an import makes to a subject that it creates, stamped below every edit.
  package func recordImported(_ content: Change.Content, by author: Author, comment: String? = nil, date: Timestamp) {
    let clock = clocks[content.subject].map { $0 + 1 } ?? Change.importClock(at: now)
    stage(Change(clock: clock, date: date, author: author, content: content, comment: comment), isPulled: false)
  }

  /// Stamps a new change past the others of its subject, and stages it. So a wrong clock spoils no other task.
  /// - Parameter storedClock: The subject's highest clock in the snapshot, which spares looking it up.
  @discardableResult
  package func record(
    _ content: Change.Content, by author: Author, comment: String? = nil,
    releasing grants: [UUID] = [], context: ChangeContext = ChangeContext(), after storedClock: Int? = nil
  ) throws -> Change {
    let subject = content.subject
    let latest = max(try storedClock ?? self.storedClock(of: subject), clocks[subject] ?? 0)
    let change = Change(
      clock: Change.clock(after: latest, at: now), date: now, author: author, content: content,
      comment: comment,
      releases: grants, context: context)
    stage(change, isPulled: false)
    return change
  }

  package var changes: [Change] { entries.map(\.change) }

  /// Forgets all that was staged, so that nothing is saved.
  package func discard() { entries = [] }

  /// Stages a change that was stamped elsewhere. The caller makes sure that the store does not hold it yet.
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
