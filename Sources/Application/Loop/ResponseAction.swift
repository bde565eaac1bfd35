import TransitDomain
import TransitStore

/// What the user can say to agents about a task.
package enum ResponseAction: String, Vocabulary {
  case approve
  case sendBack = "send-back"
  case answer, queue, unqueue, release
  /// Takes a given-up, proposed, overruled or unmerged item, or the comments on a pull request, out of the inbox, and leaves the task where it is.
  case dismiss

  package static let noun: String = "response"
  package static let errorCode: TransitError.Code = .invalidInput
}

extension ResponseAction {
  package var isVerdict: Bool { self == .approve || self == .sendBack }

  /// The action in a sentence, as in "Only the user can send work back".
  var phrase: String { self == .sendBack ? "send work back" : rawValue }

  /// Whether it depends on what an agent on another machine may just have done.
  func dependsOnAgent(of task: TaskSummary) -> Bool {
    switch self {
    case .approve, .sendBack, .answer: true
    case .queue: task.work.claim != nil
    case .unqueue, .release, .dismiss: false
    }
  }

  /// The one change that gives this response. It is empty if the task is already as asked.
  /// - Parameter job: What the task is queued for. By default, a task that is being planned goes on being planned.
  func write(for task: TaskSummary, text: String?, job: AgentJob?, with writer: TaskWriter) throws(TransitError)
    -> TaskWriter.Checked
  {
    let now = writer.transaction.now
    let work = task.work
    if self == .queue { try writer.project(task.projectID).checkTakesTasks() }
    if let conflict = conflict(with: task, at: now) { throw .conflict(conflict, task: task.fullLabel) }
    if self == .answer, text == nil { throw .badInput(.answerWithoutText) }
    if self == .sendBack, text == nil { throw .badInput(.sendBackWithoutNote) }
    let comment = self == .answer ? text.flatMap { work.question?.answer(for: $0) } : text
    let ofSpec = try self == .approve ? Self.fields(approvingSpecOf: task, with: writer) : []
    var write = try writer.validate(
      fields(for: task, job: job ?? task.job, at: now) + ofSpec, comment: comment, for: task)
    switch self {
    case .sendBack: write.context.code = work.code.current.map { CodeRecord(sentBack: $0) }
    case .release: write.context.dismisses = work.overruled.map(\.id)
    case .dismiss:
      write.context.dismisses = work.overruled.map(\.id)
      write.context.code = task.isUnmerged ? CodeRecord(mergeState: .untracked) : nil
    case .approve, .answer, .queue, .unqueue: break
    }
    return write
  }

  private func conflict(with task: TaskSummary, at now: Timestamp) -> Conflict? {
    let holder = task.work.claim?.agent
    switch self {
    case .sendBack where task.isUnmerged: return nil
    case .approve, .sendBack: return task.status.isHandoff ? nil : .notAHandoff(task.status)
    case .answer: return task.work.question == nil ? .noOpenQuestion : nil
    case .queue:
      if !task.stepIDs.isEmpty { return .hasSteps }
      if task.status.isTerminal { return .cannotQueueFinished(task.status) }
      if task.status.isHandoff { return .cannotQueueHandoff(task.status) }
      guard let holder, !holder.hasEnded, !task.isStalled(at: now) else { return nil }
      return .cannotQueueHeld(by: holder)
    case .unqueue: return holder.map(Conflict.cannotUnqueueHeld)
    case .release, .dismiss: return nil
    }
  }

  /// The spec's checklist joins the description, where agents and the user tick it. With steps, those are the progress.
  private static func fields(approvingSpecOf task: TaskSummary, with writer: TaskWriter) throws(TransitError)
    -> [TaskField]
  {
    guard task.status == .readyForImplementation, let spec = task.planning.latest else { return [] }
    for step in spec.steps { try writer.project(step.project).checkTakesTasks() }
    let checklist = spec.steps.isEmpty ? spec.checklist(missingFrom: task.description) : nil
    let patch = try DescriptionPatch(appending: checklist, ticking: [], to: task.description)
    return [.approved(spec)] + (patch.map { [.patch($0)] } ?? [])
  }

  private func fields(for task: TaskSummary, job: AgentJob, at now: Timestamp) -> [TaskField] {
    let work = task.work
    switch self {
    case .approve, .sendBack:
      let reserves = work.claim?.agent.hasEnded == false
      let onward: Status = task.status == .readyForReview ? .done : .inProgress
      let status = self == .approve || task.isUnmerged ? onward : Column(task.status).baseStatus
      let standing = StatusEngine.move(task.standing, to: status, at: now).map { [TaskField.standing($0)] } ?? []
      let handoff = work.handoff?.id
      return standing + [
        .work(self == .approve ? .approve(handoff, reserves: reserves) : .sendBack(handoff, reserves: reserves))
      ]
    case .answer: return [.work(.answer(to: work.question?.id))]
    // The runner takes only what the user has queued, so the user's word replaces an agent's.
    case .queue:
      guard !work.isQueuedByUser || job != task.job else { return [] }
      guard job == .plan else { return [.work(.queue)] }
      let standing = task.job == .plan ? nil : StatusEngine.move(task.standing, to: task.status(for: .plan), at: now)
      return (standing.map { [.standing($0)] } ?? []) + [.work(.queueToPlan)]
    case .unqueue: return work.queue == nil ? [] : [.work(.unqueue)]
    case .release:
      let hasAgent = work.question != nil || (work.queue == nil && work.stage != .idle)
      return hasAgent ? [.work(.release)] : []
    case .dismiss:
      if !task.deadSteps.isEmpty { return [.approved(task.planning.approved?.dropping(task.deadSteps.map(\.id)))] }
      return work.isProposed ? [.work(.unqueue)] : work.givenUp == nil ? [] : [.work(.release)]
    }
  }
}
