import TransitDomain
import TransitStore

// The user's side of the agent loop.
extension TaskService {
  /// The task as the user saw it somewhere else, to pass to `respond` as `seen`. Returns nil if there is no condition.
  /// - Parameter waitingSince: Tells one handoff or question from the next, to the second.
  package func summary(of reference: TaskReference, ifStatus status: Status?, waitingSince: Timestamp?)
    throws(TransitError) -> TaskSummary?
  {
    guard status != nil || waitingSince != nil else { return nil }
    let task = try summary(reference)
    guard status ?? task.status == task.status, (waitingSince ?? task.waitingSince).text == task.waitingSince.text
    else { throw .conflict(.changedSinceShown(now: task.status), task: task.fullLabel) }
    return task
  }

  /// Gives the user's response to all the tasks, or to none.
  ///
  /// A verdict or an answer counts only for the handoff or question that the user saw. If it is checked against the
  /// remote, one that comes too late is refused. If not, sync overrules it later, and the inbox says so.
  /// - Parameter seen: The tasks as the user saw them. By default, they are the tasks as this machine has them now.
  /// - Parameter code: What to record about the code that a verdict is for, if that is not the code of the handoff.
  @discardableResult
  package func respond(
    _ action: ResponseAction, to selection: TaskSelection, text: String? = nil, seen: [TaskSummary] = [],
    code: CodeRecord? = nil, options: WriteOptions = WriteOptions(), by caller: Caller
  ) throws(TransitError) -> [Outcome] {
    var seen = seen
    if seen.isEmpty, options.checksRemote, case .named(let references) = selection {
      seen = try store.read { try $0.resolve(references).map(\.summary) }
    }
    let checksRemote = options.checksRemote && seen.contains(where: action.dependsOnAgent)
    return try runner.write(WriteOptions(isDryRun: options.isDryRun, checksRemote: checksRemote)) { transaction in
      try write(to: selection.references(in: transaction.snapshot), by: caller, in: transaction) { index, gate in
        do {
          let task = gate.task.summary
          var write = try action.write(for: task, text: text?.unlessBlank, with: gate.writer)
          if let code { write.context.code = code }
          if let seen = seen.dropFirst(index).first, !task.asksTheSame(as: seen) {
            throw TransitError.conflict(.changedSinceShown(now: task.status), task: task.fullLabel)
          }
          return try gate.pass(write, as: .edit)
        } catch TransitError.conflict(let conflict, let label, _) {
          let last = try gate.task.detail().task.timeline.last { !$0.isOnlyComment }
          throw TransitError.conflict(conflict, task: label, lastStep: last)
        }
      }
    }
  }
}

extension TaskSummary {
  func asksTheSame(as seen: TaskSummary) -> Bool {
    standing == seen.standing && work.question?.id == seen.work.question?.id
      && work.handoff?.id == seen.work.handoff?.id
  }
}
