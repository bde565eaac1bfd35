import TransitDomain
import TransitStore

/// Enforces ownership on every write to an existing task.
///
/// It asks `Ownership` whether the caller may take the step, and then adds what follows from the answer: the claim that
/// a move implies, the resuming of a paused claim, or a mark that the holder must be told of the change.
struct TaskGate {
  /// The task as it is before the write.
  let task: StoredTask
  let ownership: Ownership
  let writer: TaskWriter
  private let caller: Caller

  init(_ task: StoredTask, by caller: Caller, writer: TaskWriter) throws {
    self.task = task
    self.caller = caller
    self.writer = writer
    let transaction = writer.transaction
    ownership = try Ownership(of: task.summary, by: caller, at: transaction.now, conversation: task.conversation)
    // An agent that has the handle of one task may still comment on another.
    if ownership.role == .foreignHandle, try caller.handle.flatMap(transaction.snapshot.task(withHandle:)) == nil {
      throw TransitError.conflict(.unknownHandle, task: task.summary.fullLabel)
    }
  }

  /// The agent that the write is recorded for. A call with a handle acts as the holder, whichever process makes it.
  var agent: Agent {
    if case .holder(let claim) = ownership.role, caller.handle != nil { return claim.agent }
    return callingAgent
  }

  /// Stages the write, or throws if the caller may not take the step.
  func pass(_ write: TaskWriter.Checked, as step: Ownership.Step) throws -> TaskService.Outcome {
    var write = write
    var changes: [Change?] = []
    switch try ownership.permission(for: step) {
    case .asOutsider: markAsOutsiders(&write)
    case .asHolder(let claim): mark(&write, under: claim, step: step)
    case .byResuming(let claim):
      changes.append(try resume(claim))
      mark(&write, under: claim, step: step)
    case .byClaiming: try addClaim(to: &write, isByMove: step != .claim)
    }
    let change = try writer.stage(write, by: author)
    var after = try task.adding((changes + [change]).compactMap { $0 }, among: writer.projects)
    if write.sets(.after) { after = try after.relinked(in: writer.transaction.snapshot) }
    return TaskService.Outcome(before: task.summary, after: after, change: change, handle: write.context.claim)
  }

  private var callingAgent: Agent {
    var agent = caller.agent ?? Agent(Agent.defaultName)
    if !caller.hasOwnName, caller.handle != nil, let claim = ownership.claim { agent.name = claim.agent.name }
    return agent
  }

  private var author: Author { caller.agent == nil ? caller.author : Author(callingAgent.name, isAgent: true) }

  private func markAsOutsiders(_ write: inout TaskWriter.Checked) {
    let work = task.summary.work
    let changesCourse = write.sets(.status) || write.sets(.description)
    if caller.agent != nil {
      write.context.tellsHolder = work.liveClaim != nil && (changesCourse || write.sets(.name) || write.comment != nil)
    } else if changesCourse || write.sets(.work), write.context.undoes.isEmpty {
      // The user has acted on the task again, so the inbox can stop showing what sync overruled.
      write.context.dismisses = work.overruled.map(\.id)
    }
  }

  private func mark(_ write: inout TaskWriter.Checked, under claim: Claim, step: Ownership.Step) {
    write.context.claim = claim.handle
    write.context.passedHandle = caller.handle != nil
    write.context.handsOverAgain =
      step == .move(to: task.summary.status) && task.summary.status.isHandoff
      && (write.comment != nil || write.context.code != nil)
    // Without an event, Transit 1.1 could take the holder's move for a new claim.
    if write.sets(.status), !write.sets(.work) { write.add(.progress(agent, activity: nil, heard: [])) }
  }

  private func resume(_ claim: Claim) throws -> Change? {
    var write = try writer.check([], for: task.summary)
    write.add(.claim(agent, after: try task.conversation().latestClaim, resumes: true))
    write.context.claim = claim.handle
    write.context.passedHandle = caller.handle != nil
    write.context.queueEntry = task.summary.work.queue?.id
    return try writer.stage(write, by: author)
  }

  private func addClaim(to write: inout TaskWriter.Checked, isByMove: Bool) throws {
    let conversation = try task.conversation()
    write.add(.claim(callingAgent, after: conversation.latestClaim, resumes: false))
    write.context.claim = caller.newHandle ?? Claim.newHandle()
    write.context.queueEntry = task.summary.work.queue?.id
    write.context.isByMove = isByMove
    write.context.reopens = task.summary.status.isTerminal
    write.context.heard = conversation.heardOnClaiming(givesNotes: !isByMove)
  }
}

extension Snapshot {
  /// The task whose live claim has this handle.
  func task(withHandle handle: String) throws -> UUID? {
    var found: UUID?
    try forEachTask(includingFinished: false) { if $0.work.liveClaim?.handle == handle { found = $0.id } }
    return found
  }
}
