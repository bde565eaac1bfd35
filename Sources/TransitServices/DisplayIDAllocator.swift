import TransitCore
import TransitStore

/// Hands out display numbers: at once on a machine without a remote, and else from the shared counter.
package struct DisplayIDAllocator: Sendable {
  /// Numbers on offer. They count only once the remote has accepted them with the raised counter.
  package struct Promotion {
    package let changes: [Change]
    package let counter: Int
  }

  private static let author: Author = Author("transit")

  private let settings: SettingsFile

  package init(settings: SettingsFile) { self.settings = settings }

  /// Whether new tasks must wait for the shared counter.
  package func usesSharedCounter() throws(TransitError) -> Bool { try settings.load().remote != nil }

  /// The number for a task that `transaction` is about to create, or nil if it must wait.
  func number(in transaction: Transaction) throws(TransitError) -> Int? {
    try usesSharedCounter() ? nil : transaction.highestNumber + 1
  }

  /// Numbers for the waiting tasks in creation order, past the counter and past every number ever used.
  package static func promotion(in snapshot: Snapshot, counter: Int, at now: Timestamp) throws -> Promotion {
    var (last, clock) = (max(counter, snapshot.highestNumber), snapshot.clock)
    let changes = try snapshot.waitingTasks().map { task in
      last += 1
      clock = Change.clock(after: clock, at: now)
      return Change(clock: clock, date: now, author: author, subject: .task(task.id), assignments: [.number(last)])
    }
    return Promotion(changes: changes, counter: last)
  }

  /// Numbers the waiting tasks from this machine's own counter, for when there is no remote.
  package static func numberWaitingTasks(in store: Store) throws(TransitError) {
    try store.write { transaction in
      for change in try promotion(in: transaction.snapshot, counter: 0, at: transaction.now).changes {
        transaction.stage(change, isPulled: false)
      }
    }
  }

  /// Releases the numbers among `unpublished` that clash with what the remote holds. Their tasks wait for new ones.
  package static func releaseClashes(among unpublished: [Change], in transaction: Transaction) throws {
    let claims = unpublished.filter { $0.claimedNumber != nil }
    let (claimIDs, numbers) = (Set(claims.map(\.id)), Set(claims.compactMap(\.claimedNumber)))
    let claimants = Set(claims.compactMap(\.taskID))
    var taken: Set<Int> = []
    var contenders: [TaskSummary] = []
    func release(_ number: Int, of task: UUID) { transaction.record(.task(task), [], by: author, releasing: number) }
    try transaction.snapshot.forEachTask(includingFinished: true) { task in
      if !claimants.contains(task.id), let number = task.number, numbers.contains(number) { taken.insert(number) }
    }
    try transaction.snapshot.forEachRecord(where: { claimants.contains($0.id) }) { record in
      let standing = record.changes.filter { $0.claimedNumber.map { !record.formerNumbers.contains($0) } ?? false }
      guard let kept = standing.first(where: { !claimIDs.contains($0.id) }) ?? standing.first else { return }
      for number in Set(standing.compactMap(\.claimedNumber)) where number != kept.claimedNumber {
        release(number, of: record.id)
      }
      var task = record.summary
      (task.number, task.description) = (kept.claimedNumber, nil)
      if claimIDs.contains(kept.id) {
        contenders.append(task)
      } else if let number = task.number {
        taken.insert(number)
      }
    }
    for task in contenders.sorted(by: TaskSummary.inNumberOrder) {
      if let number = task.number, !taken.insert(number).inserted { release(number, of: task.id) }
    }
  }
}
