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
      let published = task.changes.filter { !own.contains($0.id) }
      let voided = TaskRecord(id: task.id, changes: published)?.voided ?? []
      let standing = published.filter { !voided.contains($0.id) }
      let settled = task.changes.voidedBySync
      let mine = task.changes.filter { own.contains($0.id) && !settled.contains($0.id) }
      let firstLostClaim = mine.firstIndex { claim in standing.contains { areRivalClaims(claim, $0) } }
      // What the losing agents went on to write stays, except for their claims and moves.
      let lostSteps = mine[(firstLostClaim ?? mine.endIndex)...].filter {
        $0.steppingAgent != nil && ($0.workEvent?.isClaim == true || $0.newStatus != nil)
      }
      let undone = published.undone
      let answered = Set(standing.filter { !undone.contains($0.id) }.compactMap(\.repliesTo))
      let lost = lostSteps + mine.filter { $0.repliesTo.map(answered.contains) == true }
      if !lost.isEmpty { try transaction.record(.task(task.id, [.work(.void(lost.map(\.id)))]), by: .transit) }
    }
  }

  /// Voids deletions that have crossed with work on their tasks, so that the user decides again.
  static func overrule(_ deletions: [UUID: UUID], in transaction: Transaction) throws {
    for task in try transaction.snapshot.tasks(Set(deletions.keys)).values where task.summary.isDeleted {
      guard let deletion = deletions[task.id], !task.voided.contains(deletion) else { continue }
      try transaction.record(.task(task.id, [.work(.void([deletion]))]), by: .transit)
    }
  }

  private static func areRivalClaims(_ one: Change, _ other: Change) -> Bool {
    guard let first = one.workEvent?.claiming, let second = other.workEvent?.claiming, first.previous == second.previous
    else { return false }
    if let handle = one.context.claim, let theirs = other.context.claim { return handle != theirs }
    return !first.agent.isSame(as: second.agent)
  }
}
