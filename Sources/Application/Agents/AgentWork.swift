import TransitDomain
import TransitStore

/// What a claim brought.
package struct Claimed: Sendable {
  /// Nil if nothing that fits is queued.
  package let task: DetailedTask?
  /// False if another machine may have come first.
  package let isConfirmed: Bool

  package init(task: DetailedTask?, isConfirmed: Bool) {
    self.task = task
    self.isConfirmed = isConfirmed
  }
}

/// What an agent does to tasks. Each method plans one transaction, which the caller saves here or first on the remote.
package struct AgentWork: Sendable {
  package struct ClaimRequest: Sendable {
    package var task: TaskReference?
    package var search: TaskSearch = TaskSearch()
    /// Where the work starts, if not in In Progress.
    package var status: Status?
    /// The branch and the worktree.
    package var metadata: [String: String] = [:]

    package init() {}
  }

  package struct Report: Sendable {
    package var activity: String?
    package var metadata: [String: String?] = [:]
    /// Text for the end of the description.
    package var append: String?
    /// Positions in the description's checklist, from 1.
    package var ticks: [Int] = []
    package var comment: String?
    package var releases: Bool = false

    package init() {}
  }

  package static let startingStatuses: [Status] = [.planning, .spec, .inProgress]

  private let tasks: TaskService
  let agent: Agent
  /// The client's own name, under which any of the agents that share its session may call.
  private let clientName: String?

  init(_ caller: Caller, tasks: TaskService) {
    agent = caller.agent ?? Agent(Agent.defaultName)
    clientName = caller.clientName
    self.tasks = tasks
  }

  private var author: Author { Author(agent.name, isAgent: true) }

  /// Nil if nothing that fits is queued.
  func claim(_ request: ClaimRequest, in transaction: Transaction) throws -> DetailedTask? {
    if let status = request.status, !Self.startingStatuses.contains(status) {
      throw TransitError.badInput(.notAStartingStatus(status))
    }
    guard
      let reference = try request.task
        ?? queue(for: request, in: transaction.snapshot, at: transaction.now).best.map({ .id($0.id) })
    else {
      return nil
    }
    let outcome = try tasks.write(to: [reference], by: .agent(agent), in: transaction) { _, task, writer in
      try writer.project(task.summary.projectID).checkTakesTasks()
      try checkIsOpen(task.summary)
      let work = task.summary.work
      if let holder = work.claim?.agent, !isMe(holder), !holder.hasEnded { throw taken(task.summary, by: holder) }
      if let reserved = work.reservation(at: transaction.now)?.agent, !isMe(reserved) {
        throw TransitError.conflict(.reserved(for: reserved), task: task.summary.fullLabel)
      }
      let goesOn =
        work.queue?.isRevision == true || (work.claim != nil && Self.startingStatuses.contains(task.summary.status))
      let edit = TaskEdit(status: request.status ?? (goesOn ? nil : .inProgress), metadata: request.metadata)
      let event = WorkEvent.claim(agent, after: try task.conversation().latestClaim, resumes: false)
      return try writer.check(edit.fields(for: task.summary, in: transaction) + [.work(event)], for: task.summary)
    }
    return try outcome[0].after.detail()
  }

  /// The task that a claim would take now, or else when the first reservation ends.
  func queue(for request: ClaimRequest, in snapshot: Snapshot, at now: Timestamp) throws -> (
    best: TaskSummary?, nextChance: Timestamp?
  ) {
    var filter = try request.search.resolved(in: snapshot, at: now)
    filter.unfinishedOnly = true
    let queued = try snapshot.tasks(matching: filter, in: .number).filter(\.isQueued).map(\.task)
    let free = queued.filter { $0.work.reservation(at: now).map { isMe($0.agent) } ?? true }
    let ends = queued.compactMap { $0.work.reservation(at: now)?.until }
    return (free.min(by: TaskSummary.inQueueOrder(in: .local)), ends.min())
  }

  /// Returns what the person has written since the agent was last told.
  func report(_ report: Report, on reference: TaskReference, in transaction: Transaction) throws -> (
    task: TaskSummary, replies: [String]
  ) {
    var replies: [String] = []
    let task = try write(to: reference, in: transaction) { task, writer in
      let unheard = try task.conversation().unheard
      replies = unheard.compactMap(\.comment)
      var edit = TaskEdit(metadata: report.metadata)
      let patch = try DescriptionPatch(appending: report.append, ticking: report.ticks, to: task.summary.description)
      edit.description = patch?.applied(to: task.summary.description)
      let activity = try report.activity?.unlessBlank.map { try Limits.name($0, called: "activity") }
      let event = report.releases ? WorkEvent.release : .progress(agent, activity: activity, heard: unheard.map(\.id))
      let fields = try edit.fields(for: task.summary, in: transaction) + [.work(event)]
      var checked = try writer.check(fields, comment: report.comment?.unlessBlank, for: task.summary)
      checked.context.patch = patch
      return checked
    }
    return (task, replies)
  }

  /// The question is also a plain comment, so that every version shows it.
  func ask(_ question: String, choices: [String], on reference: TaskReference, in transaction: Transaction)
    throws -> TaskSummary
  {
    guard choices.count <= Limits.choices else { throw TransitError.badInput(.tooManyChoices(choices.count)) }
    guard !question.isBlank else { throw TransitError.badInput(.blank("question", field: nil)) }
    let names = try choices.map { try Limits.name($0, called: "choice") }
    let comment = ([question] + names.enumerated().map { "\($0.offset + 1). \($0.element)" }).joined(separator: "\n")
    return try write(to: reference, in: transaction) { task, writer in
      try writer.check(
        [.work(.ask(agent, question: question.trimmed, choices: names))], comment: comment, for: task.summary)
    }
  }

  /// The person's reply, if there is one yet. It notes that the agent was told, and takes a reserved task back.
  func takeReply(_ reference: TaskReference, in transaction: Transaction) throws -> PersonsReply? {
    let task = try transaction.snapshot.resolve(reference)
    let conversation = try task.conversation()
    if let loss = conversation.loss(of: agent), task.summary.work.claim != nil || conversation.reply == nil {
      throw TransitError.conflict(loss, task: task.summary.fullLabel)
    }
    guard let reply = conversation.reply else { return nil }
    let writer = try TaskWriter(transaction)
    let heard = conversation.unheard.map(\.id)
    if mayResume(task.summary) {
      try resume(task, with: writer)
    } else if !heard.isEmpty, task.summary.work.claim.map({ isMe($0.agent) }) ?? !task.summary.status.isTerminal {
      try writer.stage(
        try writer.check([.work(.progress(agent, activity: nil, heard: heard))], for: task.summary), by: author)
    }
    return reply
  }

  /// Whether the task waits for this agent to go on with it: reserved for it, or held by an ended run of it.
  func mayResume(_ task: TaskSummary) -> Bool {
    guard let earlier = task.work.queue?.reservedFor ?? task.work.claim?.agent else { return false }
    if earlier.hasEnded { return earlier.name == agent.name }
    return task.work.claim == nil && isMe(earlier)
  }

  /// A move with the older tools: one to In Progress is a claim too, and a handoff is that of this very session.
  func move(_ update: TaskUpdate, in transaction: Transaction) throws -> TaskService.Outcome {
    let outcomes = try tasks.write(to: [update.task], by: .agent(agent), in: transaction) { _, task, writer in
      let conversation = try task.conversation()
      let holder = task.summary.work.claim?.agent
      if let loss = conversation.loss(of: agent), holder != nil || conversation.hasLostClaims {
        throw TransitError.conflict(loss, task: task.summary.fullLabel)
      }
      var fields = try update.edit.fields(for: task.summary, in: transaction)
      let status = update.edit.status ?? task.summary.status
      if let holder, isMe(holder), status != task.summary.status {
        fields.append(.work(.progress(agent, activity: nil, heard: [])))
      } else if holder?.hasEnded ?? true, status != task.summary.status, status == .inProgress || status.isHandoff {
        fields.append(.work(.claim(agent, after: conversation.latestClaim, resumes: false)))
      }
      let checked = try writer.check(fields, comment: update.edit.comment, for: task.summary)
      try update.checkConditions(on: task.summary, setting: checked.fields)
      return checked
    }
    return outcomes[0]
  }

  /// Writes to a task that this agent holds, or that nobody does.
  private func write(
    to reference: TaskReference, in transaction: Transaction,
    plan: (StoredTask, TaskWriter) throws -> TaskWriter.Checked
  ) throws -> TaskSummary {
    let task = try transaction.snapshot.resolve(reference)
    let writer = try TaskWriter(transaction)
    try checkIsOpen(task.summary)
    let resumes = mayResume(task.summary)
    if !resumes, let loss = try task.conversation().loss(of: agent) {
      throw TransitError.conflict(loss, task: task.summary.fullLabel)
    }
    if !resumes, let holder = task.summary.work.claim?.agent, !isMe(holder) { throw taken(task.summary, by: holder) }
    let checked = try plan(task, writer)
    if resumes { try resume(task, with: writer) }
    try writer.stage(checked, by: author)
    return task.summary
  }

  private func resume(_ task: StoredTask, with writer: TaskWriter) throws {
    let event = WorkEvent.claim(agent, after: try task.conversation().latestClaim, resumes: true)
    try writer.stage(try writer.check([.work(event)], for: task.summary), by: author)
  }

  /// Agents that share a session, and each give a name of their own, are told apart by it.
  private func isMe(_ other: Agent) -> Bool {
    guard other.isSame(as: agent) else { return false }
    return other.shortName == agent.shortName || clientName == agent.name || clientName == other.name
  }

  private func checkIsOpen(_ task: TaskSummary) throws(TransitError) {
    if task.status.isTerminal { throw .conflict(.finished(task.status), task: task.fullLabel) }
  }

  private func taken(_ task: TaskSummary, by holder: Agent) -> TransitError {
    .conflict(.held(by: holder), task: task.fullLabel)
  }
}
