import TransitDomain
import TransitStore

/// What the person can say to agents about a task.
package enum ResponseAction: String, Vocabulary {
  case approve
  case sendBack = "send-back"
  case answer, queue, unqueue, release

  package static let noun: String = "response"
  package static let errorCode: TransitError.Code = .invalidInput
}

extension ResponseAction {
  /// The one change that says it, and its note. It sets nothing if the task is as asked already.
  func fields(for task: TaskSummary, in project: Project, text: String?, at now: Timestamp) throws(TransitError) -> (
    fields: [TaskField], comment: String?
  ) {
    let label = task.fullLabel
    let holder = task.work.claim?.agent
    switch self {
    case .approve, .sendBack: return (try verdict(on: task, hasNote: text != nil, at: now), text)
    case .answer:
      guard let question = task.work.question else { throw .conflict(.noOpenQuestion, task: label) }
      guard let text else { throw .badInput(.answerWithoutText) }
      return ([.work(.answer)], question.answer(for: text))
    case .queue:
      try project.checkTakesTasks()
      if task.status.isTerminal { throw .conflict(.finished(task.status), task: label) }
      if task.status.isHandoff {
        throw .conflict(.cannotQueueHandoff(task.status), task: label)
      }
      if let holder, !holder.hasEnded, task.agentState(at: now) != .quiet {
        throw .conflict(.cannotQueueHeld(by: holder), task: label)
      }
      return (task.work.queue == nil ? [.work(.queue)] : [], text)
    case .unqueue:
      if let holder { throw .conflict(.cannotUnqueueHeld(by: holder), task: label) }
      return (task.work.queue == nil ? [] : [.work(.unqueue)], text)
    case .release: return (holder == nil && task.work.question == nil ? [] : [.work(.release)], text)
    }
  }

  private func verdict(on task: TaskSummary, hasNote: Bool, at now: Timestamp) throws(TransitError) -> [TaskField] {
    guard task.status.isHandoff else {
      throw .conflict(.notAHandoff(task.status), task: task.fullLabel)
    }
    guard self == .approve || hasNote else { throw .badInput(.sendBackWithoutNote) }
    let reserves = task.work.claim?.agent.hasEnded == false
    let onward: Status = task.status == .readyForReview ? .done : .inProgress
    let status = self == .approve ? onward : Column(task.status).baseStatus
    let standing = StatusEngine.move(task.standing, to: status, at: now).map { [TaskField.standing($0)] } ?? []
    return standing + [.work(self == .approve ? .approve(reserves: reserves) : .sendBack(reserves: reserves))]
  }
}

extension TaskService {
  /// The task as the person saw it elsewhere, to pass as `seen`. Nil without a condition.
  /// - Parameter waitingSince: Tells one handoff or question from the next, to the second.
  package func summary(of reference: TaskReference, ifStatus status: Status?, waitingSince: Timestamp?)
    throws(TransitError) -> TaskSummary?
  {
    guard status != nil || waitingSince != nil else { return nil }
    let task = try summary(reference)
    guard status ?? task.status == task.status, (waitingSince ?? task.waitingSince).text == task.waitingSince.text
    else {
      throw .conflict(.changedSinceShown(now: task.status), task: task.fullLabel)
    }
    return task
  }

  /// Saves the files of a review that is about to be sent back, so that the next diff can show only what is new.
  private func keepReviewedFiles(of reference: TaskReference) throws(TransitError) {
    let found = try detail(reference)
    guard found.task.summary.status == .readyForReview else { return }
    do { try review.keepReviewed(found) } catch {
      // The code may well be on another machine. The next diff then goes by the dates of the commits.
    }
  }

  /// Applies the person's word to all the tasks, or to none.
  /// - Parameter seen: The tasks as the person saw them. A verdict or an answer applies only to that handoff or question.
  @discardableResult
  package func respond(
    _ action: ResponseAction, to selection: TaskSelection, text: String? = nil, seen: [TaskSummary] = [],
    options: WriteOptions = WriteOptions(), by caller: Caller
  ) throws(TransitError) -> [Outcome] {
    if action == .sendBack, !options.isDryRun, case .named(let references) = selection {
      for reference in references { try keepReviewedFiles(of: reference) }
    }
    return try runner.write(options) { transaction in
      try write(to: selection.references(in: transaction), by: caller, in: transaction) { index, task, writer in
        let summary = task.summary
        do {
          let change = try action.fields(
            for: summary, in: writer.project(summary.projectID), text: text?.unlessBlank, at: transaction.now)
          if let seen = seen.dropFirst(index).first,
            seen.standing != summary.standing || seen.work.question != summary.work.question
          {
            throw TransitError.conflict(.changedSinceShown(now: summary.status), task: summary.fullLabel)
          }
          return try writer.check(change.fields, comment: change.comment, for: summary)
        } catch let error as TransitError {
          guard case .conflict(let conflict, let label, _) = error else { throw error }
          let last = try task.detail().task.timeline.last { $0.headline != TimelineItem.commentHeadline }
          throw TransitError.conflict(conflict, task: label, lastStep: last)
        }
      }
    }
  }
}
