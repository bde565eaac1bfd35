import TransitDomain

/// Assigns display numbers, such as the 42 in `T-42`. Without a remote, a task gets its number at once. With a remote,
/// it waits until sync takes a number from the counter that all machines share.
package struct DisplayIDAllocator: Sendable {
  /// Proposed numbers for the waiting tasks. They take effect only once the remote has accepted both the changes and
  /// the raised counter.
  package struct Promotion {
    package let changes: [Change]
    package let counter: Int
  }

  private let settings: SettingsFile

  package init(settings: SettingsFile) { self.settings = settings }

  /// Whether new tasks must wait for the shared counter.
  package func usesSharedCounter() throws(TransitError) -> Bool { try settings.load().remote != nil }

  /// The number for a task that `transaction` is about to create, or nil if it must wait.
  package func number(in transaction: Transaction) throws(TransitError) -> Int? {
    try usesSharedCounter() ? nil : transaction.highestNumber + 1
  }

  /// Proposes numbers for the waiting tasks, in creation order. They start above both `counter` and the highest number
  /// ever used.
  package static func promotion(in snapshot: Snapshot, counter: Int, at now: Timestamp) throws -> Promotion {
    var last = max(counter, snapshot.highestNumber)
    let changes = try snapshot.waitingTasks().map { task in
      last += 1
      return Change(
        clock: Change.clock(after: task.clock, at: now), date: now, author: .transit,
        content: .task(task.id, [.number(last)]))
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

  /// Makes this machine's numbers agree with the remote's, before the `unpublished` changes are pushed.
  ///
  /// A task that has a number on the remote keeps that one, whatever happened to it here. Any other keeps its local
  /// number if that is free, and otherwise waits for a new one.
  /// - Parameter tasks: The tasks whose unpublished changes grant or release a number.
  package static func settleClashes(of tasks: Set<UUID>, unpublished: Set<UUID>, in transaction: Transaction) throws {
    var taken: Set<Int> = []
    var contenders: [(created: Timestamp, id: UUID, clock: Int, grants: [NumberGrant])] = []
    try transaction.snapshot.forEachHistory { task in
      guard let summary = task.summary else { return }
      guard tasks.contains(task.id) else { return taken.formUnion([summary.number].compactMap { $0 }) }
      let changes = try task.changes()
      guard let shared = changes.filter({ !unpublished.contains($0.id) }).numberGrants.first?.number else {
        return contenders.append((summary.created, task.id, try task.clock(), changes.numberGrants))
      }
      taken.insert(shared)
      try give(shared, to: task.id, holding: changes.numberGrants, after: task.clock(), in: transaction)
    }
    for task in contenders.sorted(by: { ($0.created, $0.id) < ($1.created, $1.id) }) {
      let kept = task.grants.first.flatMap { taken.insert($0.number).inserted ? $0.number : nil }
      try give(kept, to: task.id, holding: task.grants, after: task.clock, in: transaction)
    }
  }

  /// Stages a change that gives the task `number` and releases its other grants. If `number` is nil, all its grants are
  /// released. Stages nothing if the task is already in that state.
  package static func give(
    _ number: Int?, to task: UUID, holding grants: [NumberGrant], after clock: Int? = nil, in transaction: Transaction
  ) throws {
    let others = grants.filter { $0.number != number }.map(\.changeID)
    let fields = others.count == grants.count ? number.map { [TaskField.number($0)] } ?? [] : []
    guard !others.isEmpty || !fields.isEmpty else { return }
    try transaction.record(.task(task, fields), by: .transit, revoking: others, after: clock)
  }
}
