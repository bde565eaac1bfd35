/// A task's history, read as what the user and the agents have told each other.
///
/// It is made from the task's turns alone (see `Change.isTurn`). `Ownership` uses it to find claims that have ended,
/// and `Messages` to find what an agent has not been told.
package struct Conversation {
  let task: TaskSummary
  /// The task's turns in merge order, including those that were voided.
  let turns: [Change]
  let voided: Set<UUID>
  /// The changes that were undone and not redone.
  let undone: Set<UUID>
  /// The claims that have ended, oldest first.
  package let endedClaims: [EndedClaim]

  package init(_ task: TaskRecord) { self.init(task.summary, turns: task.changes.filter(\.isTurn)) }

  /// - Parameter turns: The task's turns, in any order.
  package init(_ task: TaskSummary, turns unordered: [Change]) {
    self.task = task
    turns = unordered.inMergeOrder.inForce
    let replay = LoopReplay(turns)
    voided = replay.voided
    endedClaims = replay.endedClaims
    undone = turns.undone
  }

  /// The claim that a new one comes after.
  package var latestClaim: UUID? {
    if case .returned(let claim) = task.work.stage { return claim.id }
    return task.work.claim?.id ?? lastClaimChange?.id
  }

  /// The agent that last claimed the task, even if that claim is over.
  package var latestAgent: Agent? { lastClaimChange?.workEvent?.agent }

  /// Whether a change still has its effect, and is not merely the undoing of another.
  func counts(_ change: Change) -> Bool {
    !voided.contains(change.id) && !undone.contains(change.id) && change.context.undoes.isEmpty
  }

  private var lastClaimChange: Change? { turns.last { $0.workEvent?.isClaim == true && !voided.contains($0.id) } }
}
