import TransitDomain

extension TaskService {
  package struct VerdictOutcome: Sendable {
    package let outcome: Outcome
    /// Whether the task's code is no longer what was handed over.
    package let codeHasChanged: Bool
  }

  /// Approves a handoff or sends it back, together with the user's comments on its diff. It never changes a repository.
  /// - Parameters:
  ///   - seen: The task as the user saw it. By default, it is the task as this machine has it now.
  ///   - shown: The code that the user saw. If the code is different now, the verdict is refused. Without it, the
  ///     verdict is for the code of the handoff.
  package func giveVerdict(
    _ action: ResponseAction, on reference: TaskReference, text: String?, seen: TaskSummary? = nil,
    shown: CodeVersion? = nil, options: WriteOptions = WriteOptions(), by caller: Caller
  ) throws(TransitError) -> VerdictOutcome {
    let found = try detail(reference)
    let task = seen ?? found.task.summary
    let look = found.task.summary.asksTheSame(as: task) ? lookAtCode(of: found, keepingChanges: shown != nil) : nil
    if let shown, let look, look.hasChanged || shown != task.work.code.current, !shown.hasSameCode(as: look.version) {
      throw .cannotMerge(.codeChanged(task: task.handle, now: look.version))
    }
    let record = action == .sendBack ? look?.record?.handed.map { CodeRecord(sentBack: $0) } : look?.record
    do {
      let outcomes = try recorder.review.withDrafts(on: task, addedTo: text) { note in
        try respond(
          action, to: .named([.id(task.id)]), text: note, seen: [task], code: record, options: options, by: caller)
      }
      return VerdictOutcome(outcome: outcomes[0], codeHasChanged: look?.hasChanged == true)
    } catch {
      throw TransitError(error)
    }
  }

  /// Returns the code of a review as it is now, with a record of it if the handoff's record will not do.
  ///
  /// Returns nil if the code cannot be read, for example because it is on another machine. The verdict is then for the
  /// handoff, and a merge still refuses anything newer.
  private func lookAtCode(of found: DetailedTask, keepingChanges: Bool)
    -> (version: CodeVersion, hasChanged: Bool, record: CodeRecord?)?
  {
    let task = found.task.summary
    guard task.status == .readyForReview, task.hasCode else { return nil }
    return try? recorder.review.withCode(of: found) { code in
      let needsRecord = task.work.code.current == nil || (keepingChanges && code.hasChangedSinceHandoff)
      return (code.version, code.hasChangedSinceHandoff, needsRecord ? try recorder.record(code) : nil)
    }
  }
}
