import TransitDomain
import TransitStore

extension TaskService {
  /// Adds to the record of a task's code.
  /// - Parameter version: The code that the new facts are about. If the task has other code by now, nothing is written.
  func record(
    _ code: CodeRecord, about version: CodeVersion?, of id: UUID, metadata: [String: String?] = [:], by actor: Actor
  ) throws(TransitError) {
    let outcomes: [Outcome] = try store.write { transaction in
      let gate = try TaskGate(transaction.snapshot.resolve(.id(id)), by: actor, writer: TaskWriter(transaction))
      let known = gate.task.summary.work.code
      guard version.map({ known.handed?.hasSameCode(as: $0) == true }) ?? true else { return [] }
      let isKnown =
        code.mergeState != nil && code.mergeState == known.mergeState && code.handed == nil && code.pullRequest == nil
      guard !isKnown || transaction.snapshot.findings[id] != nil else { return [] }
      let fields = try TaskEdit(metadata: metadata).fields(for: gate.task.summary, in: transaction)
      var write = try gate.writer.validate(fields, for: gate.task.summary)
      write.context.code = code == CodeRecord() ? nil : code
      return [try gate.pass(write, as: .edit)]
    }
    _ = settlingSteps(after: outcomes)
  }

  /// Puts a task in review with code that Transit has recorded itself.
  func handOverAgain(_ id: UUID, with code: CodeRecord, note: String, by actor: Actor) throws(TransitError) {
    let update = TaskUpdate(.id(id), TaskEdit(status: .readyForReview, comment: note))
    let code = [id: CodeUpdate(record: code)]
    _ = announcingHandoffs(in: try store.write { try apply([update], recording: code, by: actor, in: $0) }, of: code)
  }

  /// Moves a task that is done back to Ready for Review, so that it can be sent back. Its code stays as it was recorded.
  func reopenForReview(_ task: TaskSummary, by actor: Actor) throws(TransitError) -> TaskSummary {
    guard task.status == .done else { return task }
    return try store.write { try apply([.move(task, to: .readyForReview)], recording: [:], by: actor, in: $0) }[0]
      .after.summary
  }
}
