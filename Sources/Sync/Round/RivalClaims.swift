import TransitDomain
import TransitStore

/// Settles claims that were made on two machines while they could not reach each other.
package enum RivalClaims {
  /// Makes each of this machine's unpublished claims yield to a rival that the remote has already.
  /// - Parameter claimed: The tasks that have such claims.
  package static func settle(on claimed: Set<UUID>, unpublished own: Set<UUID>, in transaction: Transaction) throws {
    for task in try transaction.snapshot.tasks(claimed).values {
      let voided = task.changes.voided
      let standing = task.changes.filter { !voided.contains($0.id) }
      let published = standing.filter { !own.contains($0.id) }
      let mine = standing.filter { own.contains($0.id) }
      guard let first = mine.firstIndex(where: { claim in published.contains { areRivals(claim, $0) } }) else {
        continue
      }
      // What the losers went on to write stays, but for their claims and moves.
      let lost = mine[first...].filter {
        $0.workEvent?.agent != nil && ($0.workEvent?.isClaim == true || $0.newStatus != nil)
      }
      let rest = standing.filter { change in !lost.contains { $0.id == change.id } }
      guard let settled = TaskRecord(id: task.id, changes: rest)?.summary else { continue }
      // Transit 1.0 voids nothing, so the change also sets back what the lost ones had set.
      var keys: Set<String> = []
      let repairs = lost.flatMap(\.taskFields).filter { $0.kind != .work && keys.insert($0.key).inserted }.compactMap(
        settled.current)
      try transaction.record(.task(task.id, repairs + [.work(.yield(voiding: lost.map(\.id)))]), by: Author("transit"))
    }
  }

  private static func areRivals(_ one: Change, _ other: Change) -> Bool {
    guard case .claim(let first, let after, _) = one.workEvent, case .claim(let second, after, _) = other.workEvent
    else { return false }
    return !first.isSame(as: second) || first.machine != second.machine
  }
}
