import TransitDomain
import TransitStore

/// Settles claims, answers and verdicts that were made on two machines while they could not reach each other.
///
/// The one that was published first stands, because an agent may already be acting on it.
enum Rivals {
  /// Voids each of this machine's unpublished claims and replies that conflicts with one that the remote already has.
  /// - Parameter tasks: The tasks that have such changes.
  static func settle(on tasks: Set<UUID>, unpublished own: Set<UUID>, in transaction: Transaction) throws {
    for task in try transaction.snapshot.tasks(tasks).values {
      let yielded = task.changes.yielded
      let standing = task.changes.filter { !yielded.contains($0.id) }
      let published = standing.filter { !own.contains($0.id) }
      let mine = standing.filter { own.contains($0.id) }
      let firstLostClaim = mine.firstIndex { claim in published.contains { areRivalClaims(claim, $0) } }
      // What the losing agents went on to write stays, except for their claims and moves.
      let lostSteps = mine[(firstLostClaim ?? mine.endIndex)...].filter {
        $0.workEvent?.agent != nil && ($0.workEvent?.isClaim == true || $0.newStatus != nil)
      }
      let answered = answeredRequests(of: task, withoutChanges: own)
      let lostReplies = mine.filter { $0.context.repliesTo.map(answered.contains) == true }
      try recordYield(of: lostSteps + lostReplies, on: task, in: transaction)
    }
  }

  /// Stages a `yield` event that voids the `lost` changes. Transit 1.0 ignores that event, so the same change also
  /// resets the fields that they had set.
  static func recordYield(of lost: [Change], on task: TaskRecord, in transaction: Transaction) throws {
    guard !lost.isEmpty else { return }
    let event = TaskField.work(.yield(voiding: lost.map(\.id)))
    let trial = Change(
      clock: task.state.clock + 1, date: transaction.now, author: .transit, content: .task(task.id, [event]))
    guard let settled = TaskRecord(id: task.id, changes: task.changes + [trial])?.summary else { return }
    var keys: Set<String> = []
    let touched = lost.flatMap(\.taskFields).filter { $0.kind != .work && keys.insert($0.key).inserted }
    try transaction.record(.task(task.id, touched.compactMap(settled.current) + [event]), by: .transit)
  }

  /// Returns the questions and handoffs that have a reply which counts, as the remote's other readers see the task.
  private static func answeredRequests(of task: TaskRecord, withoutChanges own: Set<UUID>) -> Set<UUID> {
    let changes = task.changes.filter { !own.contains($0.id) }
    guard let published = TaskRecord(id: task.id, changes: changes) else { return [] }
    let ignored = published.voided.union(changes.undone)
    return Set(changes.filter { !ignored.contains($0.id) }.compactMap(\.context.repliesTo))
  }

  private static func areRivalClaims(_ one: Change, _ other: Change) -> Bool {
    guard case .claim(let first, let after, _) = one.workEvent, case .claim(let second, after, _) = other.workEvent
    else { return false }
    if let handle = one.context.claim, let theirs = other.context.claim { return handle != theirs }
    return !first.isSame(as: second)
  }
}
