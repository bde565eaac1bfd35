import TransitDomain
import TransitStore

extension TaskService {
  /// Adds to the record of a task's code.
  /// - Parameter version: The code that the new facts are about. If the task has other code by now, nothing is written.
  func record(_ code: CodeRecord, about version: CodeVersion?, of id: UUID, by caller: Caller) throws(TransitError) {
    try store.write { transaction in
      let gate = try TaskGate(transaction.snapshot.resolve(.id(id)), by: caller, writer: TaskWriter(transaction))
      let known = gate.task.summary.work.code
      guard version.map({ known.handed?.hasSameCode(as: $0) == true }) ?? true else { return }
      guard code.mergeState == nil || code.mergeState != known.mergeState || code.handed != nil else { return }
      var write = try gate.writer.check([], for: gate.task.summary)
      write.context.code = code
      _ = try gate.pass(write, as: .edit)
    }
  }
}
