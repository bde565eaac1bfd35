import TransitDomain
import TransitStore

// Taking mistakes back. Nothing here erases a change, so all of it can be undone.
extension TaskService {
  /// Takes tasks out of every list, and ends their claims. They keep their numbers.
  package func delete(_ selection: TaskSelection, _ options: WriteOptions = WriteOptions(), by actor: Actor)
    throws(TransitError) -> [Outcome]
  {
    try actor.checkIsNoAgent(to: "delete")
    return try transactions.write(options) { transaction in
      try write(to: selection.references(in: transaction.snapshot), by: actor, in: transaction) { _, gate in
        try gate.pass(gate.writer.validate([.deleted(true)], for: gate.task.summary), as: .edit)
      }
    }
  }

  /// Brings deleted tasks back in the status that they had, and sends abandoned ones back to the start.
  package func restore(_ selection: TaskSelection, _ options: WriteOptions = WriteOptions(), by actor: Actor)
    throws(TransitError) -> [Outcome]
  {
    try transactions.write(options) { transaction in
      var selection = selection
      if case .matching(var search) = selection {
        search.prefersUnfinished = false
        if try !search.resolved(in: transaction.snapshot, at: transaction.now).query.asksForDeleted {
          search.filter.statuses = [.abandoned]
        }
        selection = .matching(search)
      }
      return try write(
        to: selection.references(in: transaction.snapshot), includingDeleted: true, by: actor, in: transaction
      ) { _, gate in
        let task = gate.task.summary
        guard task.isDeleted else {
          let update = TaskUpdate(.id(task.id), TaskEdit(status: StatusEngine.restoredStatus), ifStatus: .abandoned)
          let write = try gate.writer.validate(update.edit.fields(for: task, in: transaction), for: task)
          try update.checkConditions(on: task, setting: write.fields)
          return try gate.pass(write, as: .move(to: StatusEngine.restoredStatus))
        }
        try actor.checkIsNoAgent(to: "restore a deleted task")
        try restoreProject(of: gate, by: actor)
        return try gate.pass(gate.writer.validate([.deleted(false)], for: task), as: .edit)
      }
    }
  }

  /// Gives one of the user's own comments another text, or with nil deletes it.
  package func edit(_ comment: Comment, to text: String?, by actor: Actor) throws(TransitError) -> [Outcome] {
    try actor.checkIsNoAgent(to: "change a comment")
    return try store.write { transaction in
      try write(to: [.id(comment.taskID)], by: actor, in: transaction) { _, gate in
        guard comment.author.role == .user else {
          throw TransitError.conflict(.notYourComment, task: gate.task.summary.fullLabel)
        }
        let fields: [TaskField] = text == comment.text ? [] : [.comment(comment.id, text)]
        return try gate.pass(gate.writer.validate(fields, for: gate.task.summary), as: .edit)
      }
    }
  }

  func restoreProject(of gate: TaskGate, by actor: Actor) throws {
    guard gate.task.project.isDeleted else { return }
    try gate.writer.transaction.record(.project(gate.task.project.id, [.deleted(false)]), by: actor.author)
  }
}

extension TaskSummary {
  /// What deleting the task would interrupt, as a sentence, or nil if nothing. The user is asked first if there is any.
  package var warningBeforeDeleting: String? {
    if let claim = work.claim { return "\(claim.agent.shortName) holds \(fullLabel), and will lose it." }
    return work.code.mergeState == .unmerged ? "\(fullLabel) has code that is not merged. Its branch will stay." : nil
  }
}
