import SystemKit
import TransitDomain
import TransitStore

/// What an agent says in a progress report. Every part is optional.
package struct ProgressReport: Sendable {
  package var activity: String?
  package var metadata: [String: String?] = [:]
  /// Text for the end of the description.
  package var append: String?
  /// Positions in the description's checklist, from 1.
  package var ticks: [Int] = []
  package var comment: String?
  package var givesUp: Bool = false
  /// The cursor of the last answer that the agent received.
  package var cursor: ReplyCursor?

  package init() {}
}

/// An agent's side of the loop: claiming a task, reporting on it, asking about it, and hearing the user's reply.
///
/// Handing over is an ordinary move, which `TaskService` makes.
package struct AgentService: Sendable {
  package struct ReportOutcome: Sendable {
    package let task: TaskSummary
    package let messages: Messages
    /// The words of the checklist items that were ticked.
    package let ticked: [String]
    package let cursor: ReplyCursor
  }

  package struct WaitOutcome: Sendable {
    package let reply: UserReply
    package let cursor: ReplyCursor
  }

  let tasks: TaskService
  let projects: ProjectService

  /// Saves a report, and returns what the agent has not been told yet.
  @discardableResult
  package func report(_ report: ProgressReport, on reference: TaskReference, by actor: Actor) throws(TransitError)
    -> ReportOutcome
  {
    let move = try tasks.recorder.move(of: reference, by: actor)
    return try withGate(of: reference, by: actor) { gate in
      // Ownership comes first, so that an agent which has lost the task hears that and not what is wrong with its ticks.
      _ = try gate.ownership.permission(for: .work)
      let task = gate.task.summary
      let messages = try gate.messages(after: report.cursor)
      let patch = try DescriptionPatch(appending: report.append, ticking: report.ticks, to: task.description)
      let metadata = report.metadata.merging(move?.metadata ?? [:]) { own, _ in own }
      let edit = TaskEdit(metadata: metadata)
      let activity = try report.activity?.unlessBlank.map { try Limits.name($0, called: "activity") }
      let comment = report.comment?.unlessBlank ?? (report.givesUp ? activity : nil)
      var fields = try edit.fields(for: task, in: gate.writer.transaction)
      if let patch, patch.applied(to: task.description) != task.description { fields.append(.patch(patch)) }
      var write = try gate.writer.validate(fields, comment: comment, for: task)
      write.context.code = move?.record
      write.add(report.givesUp ? .release : .progress(gate.agent, activity: activity, heard: gate.heard(messages)))
      let after = try gate.pass(write, as: .work).after
      return ReportOutcome(
        task: after.summary, messages: messages, ticked: patch?.tickedItems ?? [], cursor: try after.cursor())
    }
  }

  /// Asks the user a question. It is also saved as a comment.
  @discardableResult
  package func ask(_ question: String, choices: [String], on reference: TaskReference, by actor: Actor)
    throws(TransitError) -> TaskSummary
  {
    guard choices.count <= Limits.choices else { throw .badInput(.tooManyChoices(choices.count)) }
    guard !question.isBlank else { throw .badInput(.blank("question", field: nil)) }
    return try withGate(of: reference, by: actor) { gate in
      let names = try choices.map { try Limits.name($0, called: "choice") }
      let lines = [question] + names.enumerated().map { "\($0.offset + 1). \($0.element)" }
      var write = try gate.writer.validate([], comment: lines.joined(separator: "\n"), for: gate.task.summary)
      write.add(.ask(gate.agent, question: question.trimmed, choices: names))
      return try gate.pass(write, as: .work).after.summary
    }
  }

  /// Returns the user's reply as far as this machine has it, and takes back a task that was waiting for the agent.
  /// - Parameter isLastLook: False if the caller will wait and look again. A timeout is then not passed on to the
  ///   agent, so its notices are not recorded as heard.
  @discardableResult
  package func takeReply(
    on reference: TaskReference, after cursor: ReplyCursor? = nil, isLastLook: Bool = true, by actor: Actor
  ) throws(TransitError) -> WaitOutcome {
    // Another machine's agent may be claiming the task at this moment, so taking it back goes to the remote first.
    let resumes = try tasks.store.read { snapshot in
      let task = try snapshot.resolve(reference)
      let ownership = try Ownership(
        of: task.summary, by: actor.caller, at: snapshot.now, conversation: task.conversation)
      return if case .returning = ownership.role { true } else { false }
    }
    let (outcome, task) = try withGate(of: reference, by: actor, WriteOptions(checksRemote: resumes)) { gate in
      let messages = try gate.messages(after: cursor)
      let isPassedOn = isLastLook || messages.reply.event != .timeout
      var write = try gate.writer.validate([], for: gate.task.summary)
      if isPassedOn, case let heard = gate.heard(messages), !heard.isEmpty {
        write.add(.progress(gate.agent, activity: nil, heard: heard))
      }
      let after = try gate.pass(write, as: .listen).after
      return (WaitOutcome(reply: messages.reply, cursor: try (isPassedOn ? nil : cursor) ?? after.cursor()), after)
    }
    guard outcome.reply.event == .approved, task.summary.work.claim?.isStarted == true,
      task.summary.status == .inProgress
    else { return outcome }
    // A mistake in config.yml must not keep the reply from the agent. The board shows it.
    let instructions = try? tasks.store.instructions(for: .build, in: task.project)
    var reply = outcome.reply
    reply.notices.append(AgentNotice.buildNext(task.summary, instructions: instructions))
    return WaitOutcome(reply: reply, cursor: outcome.cursor)
  }

  /// Waits for the user's reply. The event is `timeout` if the limit is reached first.
  package func awaitReply(
    on reference: TaskReference, after cursor: ReplyCursor?, by actor: Actor, _ limit: WaitLimit
  )
    throws(TransitError) -> WaitOutcome
  {
    let task = TaskReference.id(try tasks.summary(reference).id)
    let found = try tasks.watch(limit) { _ throws(TransitError) in
      let outcome = try takeReply(on: task, after: cursor, isLastLook: false, by: actor)
      return outcome.reply.event == .timeout ? nil : outcome
    }
    if let found { return found }
    // A wait that was cancelled gets no answer, so nothing may be recorded as heard.
    return try takeReply(on: task, after: cursor, isLastLook: limit.deadline?.hasPassed == true, by: actor)
  }

  func withGate<Value>(
    of reference: TaskReference, by actor: Actor, _ options: WriteOptions = WriteOptions(),
    _ body: (TaskGate) throws -> Value
  ) throws(TransitError) -> Value {
    try tasks.transactions.write(options) { transaction in
      try body(TaskGate(transaction.snapshot.resolve(reference), by: actor, writer: TaskWriter(transaction)))
    }
  }
}

extension TaskGate {
  fileprivate func messages(after cursor: ReplyCursor?) throws -> Messages {
    Messages(in: try task.conversation(), for: ownership.claim, after: cursor)
  }

  /// The messages to record as heard. An onlooker must not use up those of the agent that has the task.
  fileprivate func heard(_ messages: Messages) -> [UUID] {
    ownership.claim == nil && task.summary.work.liveClaim != nil ? [] : messages.ids
  }
}
