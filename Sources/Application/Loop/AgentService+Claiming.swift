import TransitDomain
import TransitStore

/// Which task an agent wants, and where it will work.
package struct ClaimRequest: Sendable {
  package static let startingStatuses: [Status] = [.planning, .spec, .inProgress]

  /// The task to claim. If it is nil, the best queued task that the search finds is claimed.
  package var task: TaskReference?
  package var search: TaskSearch = TaskSearch()
  /// Where the work starts, if not in In Progress.
  package var status: Status?
  /// The checkout that the agent works in, or nil if it is not in one.
  package var workplace: Workplace?

  /// The task as the caller saw it. The claim is refused if the task has been moved, queued or claimed since.
  var seen: TaskSummary?

  package init(task: TaskReference? = nil) { self.task = task }
}

/// The result of a request to claim a task.
package struct ClaimOutcome: Sendable {
  package struct Grant: Sendable {
    package let task: TaskSummary
    package let project: Project
    /// The comments, verdicts and answers so far, oldest first.
    package let notes: [String]
    package let handle: String?
    package let cursor: ReplyCursor
    /// Set if the agent's folder is not known to be a checkout of the task's project.
    package let warning: CheckoutWarning?
    /// For a planner, the steps of the latest spec, one to a line.
    package let steps: [String]
  }

  /// The claimed task and its details, or nil if no matching task is queued.
  package let grant: Grant?
  /// False if the remote could not be reached, so that another machine may have come first.
  package let isConfirmed: Bool
}

extension AgentService {
  /// Claims a task. If there is a remote, the claim counts only once the remote has it.
  @discardableResult
  package func claim(_ request: ClaimRequest, by actor: Actor) throws(TransitError) -> ClaimOutcome {
    if let status = request.status, !ClaimRequest.startingStatuses.contains(status) {
      throw .badInput(.notAStartingStatus(status))
    }
    // A merge that the queue has waited for may have been taken back.
    if request.task == nil { _ = try tasks.mergeWatch.look(knowing: []) }
    let written = try tasks.transactions.writeRemoteFirst { transaction in
      try pick(for: request, by: actor, in: transaction.snapshot).task.map {
        try claim($0, for: request, by: actor, in: transaction)
      }
    }
    if request.seen == nil, let grant = written.value, let handle = grant.handle {
      rememberPlace(ofClaim: handle, on: grant.task.id)
    }
    return ClaimOutcome(grant: written.value, isConfirmed: written.isConfirmed)
  }

  /// Waits until a task is queued, and claims it. It contacts the remote only once this machine has seen one.
  package func awaitClaim(_ request: ClaimRequest, by actor: Actor, _ limit: WaitLimit) throws(TransitError)
    -> ClaimOutcome?
  {
    try tasks.watch(limit) { wakeAt throws(TransitError) in
      let pick = try tasks.store.read { try self.pick(for: request, by: actor, in: $0) }
      wakeAt = pick.nextChance
      guard pick.task != nil else { return nil }
      let outcome = try claim(request, by: actor)
      return outcome.grant == nil ? nil : outcome
    }
  }

  /// The task that the claim would take now, and when the first reservation in the queue ends.
  private func pick(for request: ClaimRequest, by actor: Actor, in snapshot: Snapshot) throws -> (
    task: TaskReference?, nextChance: Timestamp?
  ) {
    if let handle = actor.caller?.handle, Claim.isStarted(handle) {
      return (try ownTask(of: handle, named: request.task, in: snapshot), nil)
    }
    if let named = request.task { return (named, nil) }
    if let handle = actor.caller?.handle {
      guard let id = try snapshot.task(withHandle: handle) else { throw TransitError.noTaskWithHandle(handle) }
      return (.id(id), nil)
    }
    let now = snapshot.now
    var search = request.search
    search.project = search.project ?? request.workplace?.project.map(ProjectReference.id)
    var filter = try search.resolved(in: snapshot, at: now)
    filter.unfinishedOnly = true
    let queued = try snapshot.tasks(matching: filter, in: .number).filter { $0.isQueued && !$0.task.isBlocked }.map(
      \.task)
    let free = try queued.filter { task in
      guard task.work.reservation(at: now) != nil else { return true }
      return try Ownership(of: task, by: actor.caller, at: now) { try snapshot.resolve(.id(task.id)).conversation() }
        .mayClaim
    }
    let preferred = free.filter { $0.projectID == request.workplace?.projectOfSameName }
    let best = (preferred.isEmpty ? free : preferred).min(by: TaskSummary.inQueueOrder(in: .local))
    return (best.map { .id($0.id) }, queued.compactMap { $0.work.reservation(at: now)?.until }.min())
  }

  /// Returns the one task that a started agent may claim, or nil while it has nothing to do on that task.
  private func ownTask(of handle: String, named: TaskReference?, in snapshot: Snapshot) throws -> TaskReference? {
    let own = try snapshot.task(withHandle: handle).map {
      try snapshot.resolve(.id($0), includingDeleted: true).summary
    }
    guard let named else { return own.flatMap { $0.status.isHandoff ? nil : .id($0.id) } }
    let wanted = try snapshot.resolve(named).summary
    guard wanted.id == own?.id else { throw TransitError.conflict(.startedForAnotherTask, task: wanted.fullLabel) }
    return named
  }

  private func claim(
    _ reference: TaskReference, for request: ClaimRequest, by actor: Actor, in transaction: Transaction
  )
    throws -> ClaimOutcome.Grant
  {
    let gate = try TaskGate(transaction.snapshot.resolve(reference), by: actor, writer: TaskWriter(transaction))
    let task = gate.task.summary
    let project = gate.task.project
    try project.checkTakesTasks()
    guard task.stepIDs.isEmpty else { throw TransitError.conflict(.hasSteps, task: task.fullLabel) }
    if let seen = request.seen,
      seen.status != task.status || seen.work.queue?.id != task.work.queue?.id
        || seen.work.claim?.id != task.work.claim?.id
    {
      throw TransitError.conflict(.changedSinceShown(now: task.status), task: task.fullLabel)
    }
    let keepsStatus =
      task.work.queue?.isForPlan == true
      || (task.work.claim != nil && ClaimRequest.startingStatuses.contains(task.status))
    let earlier = try earlierWork(on: gate.task)
    let code = earlier == nil ? start(of: task, in: project, at: request.workplace, now: transaction.now) : nil
    let edit = TaskEdit(
      status: request.status ?? (keepsStatus ? nil : .inProgress), metadata: code?.place?.metadata ?? [:])
    var write = try gate.writer.validate(edit.fields(for: task, in: transaction), for: task)
    write.context.code = code
    let outcome = try gate.pass(write, as: .claim)
    let isThere = earlier?.worktree == request.workplace?.worktree && earlier?.branch == request.workplace?.branch
    let pointer = isThere ? nil : earlier?.noteForNextAgent
    return ClaimOutcome.Grant(
      task: outcome.after.summary, project: project, notes: try outcome.after.notes() + [pointer].compactMap { $0 },
      handle: outcome.handle, cursor: try outcome.after.cursor(), warning: request.workplace?.warning(for: project),
      steps: outcome.after.summary.job == .plan
        ? task.planning.latest?.stepLines(in: gate.writer.projects, own: project.id) ?? [] : [])
  }

  /// Returns where an earlier claim has left work that is not merged. A new claim leaves that record as it is.
  private func earlierWork(on found: StoredTask) throws -> CodeRecord.Place? {
    let task = found.summary
    let code = task.work.code
    guard task.hasCode, code.merge == nil else { return nil }
    let hasOwnBranch = task.branch.map { !BaseBranch.usualNames.contains($0) } ?? false
    guard try code.mergeState == .unmerged || (hasOwnBranch && found.conversation().latestClaim != nil) else {
      return nil
    }
    return CodeRecord.Place(
      branch: task.branch, worktree: task.worktree, machine: code.place?.machine, machineID: nil)
  }

  /// Returns the record of where the work starts, or nil if there is nothing new to record.
  private func start(of task: TaskSummary, in project: Project, at workplace: Workplace?, now: Timestamp) -> CodeRecord?
  {
    guard let workplace, workplace.belongs(to: project) else { return nil }
    var code = CodeRecord()
    code.place = tasks.store.places.place(branch: workplace.branch, worktree: workplace.worktree)
    code.start = CodeRecord.Start(commit: workplace.commit, date: now)
    let goesOn = code.place == task.work.code.place && (task.work.liveClaim != nil || task.work.code.merge == nil)
    return goesOn ? nil : code
  }
}
