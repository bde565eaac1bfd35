import TransitDomain
import TransitStore

/// Enforces ownership on every write to an existing task.
///
/// It asks `Ownership` whether the caller may take the step, and then adds what follows from the answer: the claim that
/// a move implies, the resuming of a paused claim, or a mark that the holder must be told of the change.
final class TaskGate {
  /// The task as it is before the write.
  let task: StoredTask
  let ownership: Ownership
  let writer: TaskWriter
  private let actor: Actor

  init(_ task: StoredTask, by actor: Actor, writer: TaskWriter) throws {
    self.task = task
    self.actor = actor
    self.writer = writer
    let transaction = writer.transaction
    ownership = try Ownership(of: task.summary, by: actor.caller, at: transaction.now, conversation: task.conversation)
    // An agent that has the handle of one task may still comment on another.
    if ownership.role == .foreignHandle,
      try (actor.caller?.handle).flatMap(transaction.snapshot.task(withHandle:)) == nil
    {
      throw TransitError.conflict(.unknownHandle, task: task.summary.fullLabel)
    }
  }

  /// The agent that the write is recorded for. A call with a handle acts as the holder, whichever process makes it.
  var agent: Agent {
    if case .holder(let claim) = ownership.role, actor.caller?.handle != nil { return claim.agent }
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
    var after = try task.adding(
      (changes + [change]).compactMap { $0 },
      among: writer.projects.merging([task.project.id: task.project]) { own, _ in own })
    if write.sets(.after) || write.sets(.approved) { after = try after.relinked(in: writer.transaction.snapshot) }
    var outcome = TaskService.Outcome(before: task.summary, after: after, change: change, handle: write.context.claim)
    for case .comment(let id, _) in write.fields {
      outcome.earlierComments.append(.comment(id, try task.withComments().comments.first { $0.id == id }?.text))
    }
    return outcome
  }

  private var callingAgent: Agent {
    var agent = actor.caller?.agent ?? Agent(Agent.defaultName)
    if let caller = actor.caller, !caller.hasOwnName, caller.handle != nil, let claim = ownership.claim {
      agent.name = claim.agent.name
    }
    return agent
  }

  private var author: Author { actor.isAgent ? Author(callingAgent.name, as: .agent) : actor.author }

  private func markAsOutsiders(_ write: inout TaskWriter.Checked) {
    let work = task.summary.work
    let changesCourse = write.sets(.status) || write.sets(.description)
    if actor.isAgent {
      write.context.tellsHolder = work.liveClaim != nil && (changesCourse || write.sets(.name) || write.comment != nil)
    } else if actor != .transit, changesCourse || write.sets(.work), write.context.undoes.isEmpty {
      // The user has acted on the task again, so the inbox can stop showing what sync overruled.
      write.context.dismisses = work.overruled.map(\.id)
    }
  }

  private func mark(_ write: inout TaskWriter.Checked, under claim: Claim, step: Ownership.Step) {
    write.context.claim = claim.handle
    write.context.passedHandle = actor.caller?.handle != nil
    let isNewHandoff = write.comment != nil || write.context.code != nil || write.sets(.spec)
    if step == .move(to: task.summary.status), task.summary.status.isHandoff, isNewHandoff { write.add(.handOver) }
  }

  private func resume(_ claim: Claim) throws -> Change? {
    var write = try writer.validate([], for: task.summary)
    var claiming = WorkEvent.Claiming(
      by: agent, previous: try task.conversation().latestClaim, queueEntry: task.summary.work.queue?.id)
    claiming.resumes = true
    write.add(.claim(claiming))
    mark(&write, under: claim, step: .claim)
    return try writer.stage(write, by: author)
  }

  private func addClaim(to write: inout TaskWriter.Checked, isByMove: Bool) throws {
    let conversation = try task.conversation()
    var claiming = WorkEvent.Claiming(
      by: callingAgent, previous: conversation.latestClaim, queueEntry: task.summary.work.queue?.id)
    claiming.isByMove = isByMove
    claiming.reopens = task.summary.status.isTerminal
    claiming.heard = conversation.heardOnClaiming(givesNotes: !isByMove)
    write.add(.claim(claiming))
    write.context.claim = actor.caller?.newHandle ?? Claim.newHandle()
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
