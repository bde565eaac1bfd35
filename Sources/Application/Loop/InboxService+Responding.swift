import TransitDomain
import TransitStore

extension InboxService {
  /// Gives a response to all the tasks, or to none. Every verdict and answer goes through here, whoever gives it and from
  /// wherever. An agent may only queue. It never changes a repository.
  ///
  /// A verdict or an answer counts only for the handoff or question that was seen. If it is checked against the remote,
  /// one that comes too late is refused. If not, sync overrules it later, and the inbox says so.
  /// - Parameter given: What was seen of each task. What it leaves open is taken as this machine has it now.
  /// - Parameter job: What to queue the tasks for.
  @discardableResult
  package func respond(
    _ action: ResponseAction, to selection: TaskSelection, text: String? = nil, seen given: [Seen] = [],
    job: AgentJob? = nil,
    options: WriteOptions = WriteOptions(), by actor: Actor
  ) throws(TransitError) -> [TaskService.Outcome] {
    if action != .queue { try actor.checkIsNoAgent(to: action.phrase) }
    var responses: [UUID: Response] = [:]
    var checksRemote = false
    if case .named(let references) = selection {
      for (index, found) in try tasks.store.read({ try $0.resolve(references) }).enumerated() {
        let seen = given.dropFirst(index).first ?? Seen()
        responses[found.id] = try response(action, to: found, text: text, seen: seen, by: actor)
        checksRemote = checksRemote || (options.checksRemote && action.dependsOnAgent(of: found.summary))
      }
    }
    let outcomes = try tasks.transactions.write(WriteOptions(isDryRun: options.isDryRun, checksRemote: checksRemote)) {
      transaction in
      var unanswered = responses
      return try tasks.write(to: selection.references(in: transaction.snapshot), by: actor, in: transaction) {
        _, gate in
        try save(
          action, unanswered.removeValue(forKey: gate.task.id) ?? Response(text: text), job: job, through: gate,
          by: actor)
      }
    }
    for (task, response) in responses where !options.isDryRun {
      try review.removeDrafts(response.drafts, on: task)
      if action.isVerdict { try review.forgetShownSpec(of: task) }
    }
    return tasks.settlingSteps(after: outcomes)
  }

  /// Gives the verdict that follows from a merge or a check of some code.
  @discardableResult
  func give(_ verdict: ResponseAction, on task: TaskSummary, code: CodeVersion, note: String? = nil, by actor: Actor)
    throws(TransitError) -> TaskService.Outcome
  {
    var seen = Seen(task)
    seen.code = .justRead(code)
    return try respond(verdict, to: .named([.id(task.id)]), text: note, seen: [seen], by: actor)[0]
  }

  /// What a response says to one task.
  private struct Response {
    var text: String?
    var seen: Seen = Seen()
    /// The comments on the diff that go out with it, or are out of date once it has.
    var drafts: [LineComment] = []
    /// The code that a verdict is for, if that is not the code of the handoff.
    var code: CodeRecord?
    var hasNewerCode: Bool = false
  }

  private func response(_ action: ResponseAction, to found: StoredTask, text: String?, seen: Seen, by actor: Actor)
    throws(TransitError) -> Response
  {
    let task = found.summary
    var response = Response(text: text, seen: seen)
    guard action.dependsOnAgent(of: task) else { return response }
    response.seen.request = seen.request ?? task.request
    guard action.isVerdict, response.seen.request == task.request else { return response }
    do {
      response.drafts = actor == .transit ? [] : try review.drafts(on: task.id)
      let spec = task.status == .readyForImplementation ? task.planning.latest : nil
      if action == .approve, let spec, seen == Seen(), let shown = try review.lastShownSpec(of: task.id),
        shown != spec.version
      {
        throw TransitError.conflict(.specChanged, task: task.fullLabel)
      }
      // With steps, the agent that wrote the spec has no more use for it.
      let isEdited = spec.map { $0.isEdited && (action == .sendBack || $0.steps.isEmpty) } == true
      response.text = [text, response.drafts.about(task).note, isEdited ? AgentNotice.specWasEdited : nil].compactMap {
        $0?.unlessBlank
      }.joined(separator: "\n\n")
      let (record, hasChanged) = try lookAtCode(of: found, seen: seen.code)
      response.code = action == .sendBack ? record?.handed.map { CodeRecord(sentBack: $0) } : record
      response.hasNewerCode = hasChanged
      if action == .sendBack, task.status == .readyForImplementation { response.code = specFiles(of: found) }
      if case .justRead(let version) = seen.code, action == .sendBack { response.code = CodeRecord(sentBack: version) }
      return response
    } catch {
      throw TransitError(error)
    }
  }

  /// Returns a record of a review's code if the handoff's will not do, and whether the code has changed since the handoff.
  /// It throws if other code was shown.
  ///
  /// If the code cannot be read, for example because it is on another machine, the verdict is for the handoff. A merge
  /// still refuses anything newer.
  private func lookAtCode(of found: StoredTask, seen: Seen.Code) throws -> (record: CodeRecord?, hasChanged: Bool) {
    let task = found.summary
    if case .justRead = seen { return (nil, false) }
    guard task.status == .readyForReview, task.hasCode else { return (nil, false) }
    let shown: CodeVersion? = if case .shown(let version) = seen { version } else { nil }
    let look = try? review.withCode(of: found.detail()) { code in
      let needsRecord = task.work.code.current == nil || (shown != nil && code.hasChangedSinceHandoff)
      return (code.version, code.hasChangedSinceHandoff, needsRecord ? try tasks.recorder.record(code) : nil)
    }
    guard let (version, hasChanged, record) = look else { return (nil, false) }
    if let shown, hasChanged || shown != task.work.code.current, !shown.hasSameCode(as: version) {
      throw TransitError.cannotMerge(.codeChanged(task: task.typedID, now: version))
    }
    return (record, hasChanged)
  }

  /// Records the files of a spec that is sent back, so that the next diff can open on what is new. If they cannot be read
  /// here, that diff starts from their last commit before now.
  private func specFiles(of found: StoredTask) -> CodeRecord? {
    guard found.summary.hasCode else { return nil }
    return try? review.withCode(of: found.detail()) { CodeRecord(sentBack: try tasks.recorder.record($0).handed) }
  }

  private func save(
    _ action: ResponseAction, _ response: Response, job: AgentJob?, through gate: TaskGate, by actor: Actor
  ) throws
    -> TaskService.Outcome
  {
    let task = gate.task.summary
    do {
      var write = try action.write(for: task, text: response.text?.unlessBlank, job: job, with: gate.writer)
      try response.seen.check(task)
      if action == .queue { try checkIsNotOwnEntry(gate.task, confirmedBy: actor) }
      if action == .approve, let open = task.openPullRequest, !response.seen.followsMerge {
        throw TransitError.conflict(.hasPullRequest(open), task: task.fullLabel)
      }
      if let code = response.code { write.context.code = code }
      if [.sendBack, .dismiss].contains(action), actor != .transit,
        case let ids = response.seen.onGitHub ?? task.unseenOnGitHub, !ids.isEmpty
      {
        write.context.code = write.context.code ?? CodeRecord()
        write.context.code?.seenOnGitHub = ids
      }
      var outcome = try gate.pass(write, as: .edit)
      outcome.hasNewerCode = response.hasNewerCode
      return outcome
    } catch TransitError.conflict(let conflict, let label, _) {
      let last = try gate.task.detail().task.timeline.last { !$0.isOnlyComment }
      throw TransitError.conflict(conflict, task: label, lastStep: last)
    }
  }

  /// The runner takes only what the user has queued. An agent must not get past that by speaking for the user.
  private func checkIsNotOwnEntry(_ task: StoredTask, confirmedBy actor: Actor) throws {
    guard case .user(_, let relay?) = actor.kind, let entry = task.summary.work.queue, entry.isByAgent,
      let change = try task.detail().task.changes.first(where: { $0.id == entry.id }),
      [relay.shortName, Agent.defaultName].contains(Agent(change.author.name).shortName)
    else { return }
    throw TransitError.conflict(.queuedBySameAgent, task: task.summary.fullLabel)
  }
}
