import TransitDomain
import TransitStore

/// Keeps earlier releases in agreement with this one after changes have crossed between machines.
///
/// This version merges a tick with an edit, merges labels, and voids a verdict that came too late. Earlier releases let
/// the last write win. So sync writes the merged values once more, in a change that this version ignores, and names
/// the void changes in a yield.
enum Restatement {
  static func writeAll(in transaction: Transaction) throws {
    for task in try transaction.snapshot.tasks(transaction.snapshot.staleTasks).values {
      let yielded = task.changes.yielded
      let voided = task.changes.filter { task.voided.contains($0.id) && !yielded.contains($0.id) }
      try Rivals.recordYield(of: voided, on: task, in: transaction)
      let mergeable: [TaskField] = [.description(nil), .metadata(PlanKey.labels.rawValue, nil)]
      let fields = mergeable.filter { task.state.staleKeys.contains($0.key) }.compactMap(task.summary.current)
      guard !fields.isEmpty else { continue }
      var context = ChangeContext()
      context.isRestatement = true
      try transaction.record(.task(task.id, fields), by: .transit, context: context)
    }
  }
}
