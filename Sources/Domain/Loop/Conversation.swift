/// A task's history, read as what the user and the agents have told each other.
///
/// It is made only from the changes for which `Change.isConversation` holds. `Ownership` uses it to find claims that have ended,
/// and `Messages` to find what an agent has not been told.
package struct Conversation {
  let task: TaskSummary
  /// Those changes in merge order, including those that were voided.
  let changes: [Change]
  let voided: Set<UUID>
  /// The changes that were undone and not redone.
  let undone: Set<UUID>
  /// The claims that have ended, oldest first.
  package let endedClaims: [EndedClaim]

  package init(_ task: TaskRecord) { self.init(task.summary, changes: task.changes.filter(\.isConversation)) }

  /// - Parameter changes: The changes of the conversation, in any order.
  package init(_ task: TaskSummary, changes unordered: [Change]) {
    self.task = task
    changes = unordered.inMergeOrder.inForce
    let replay = LoopReplay(changes)
    voided = replay.voided
    endedClaims = replay.endedClaims
    undone = changes.undone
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

  private var lastClaimChange: Change? { changes.last { $0.workEvent?.isClaim == true && !voided.contains($0.id) } }
}
