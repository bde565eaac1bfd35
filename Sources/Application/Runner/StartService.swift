import SystemKit
import TransitClients
import TransitDomain
import TransitStore

/// Starts an agent on a task, in a worktree and a tmux window of its own.
///
/// It records an `AgentRun`, claims the task, and opens a window that runs `AgentWindow`. The run always has an owner,
/// which is this process until the window takes over. So if either one dies, the agent shows as gone and can be started again.
package struct StartService: Sendable {
  /// An agent whose window is open.
  package struct Started: Sendable {
    package let task: TaskSummary
    package let agent: String
    package let handle: String
    /// Whether an earlier claim goes on.
    package let isRestart: Bool
  }

  static let lockLimit: Duration = .seconds(30)

  let agents: AgentService
  let review: ReviewService
  let cleanUp: CleanUpService

  var store: Store { agents.tasks.store }
  var files: AgentFiles { AgentFiles(in: store.places) }

  /// Starts an agent because the user has asked for it, whether or not the task is queued or blocked.
  /// - Parameter job: By default, a task that is being planned goes on being planned, and any other is built.
  package func start(_ reference: TaskReference, agent name: String? = nil, job: AgentJob? = nil) throws -> Started {
    try underLock { try start(agents.tasks.detail(reference).listed, agent: name, job: job, crashes: 0) }
  }

  /// Waits until the agent's program runs, and returns its task. Throws if the worktree could not be made ready.
  package func awaitRunning(_ started: Started) throws -> TaskSummary {
    try awaitRun(of: started.handle, until: nil) { $0.phase != .preparing }
    let task = try agents.tasks.summary(.id(started.task.id))
    guard files.agent(of: started.handle)?.run?.phase != .running, let reason = task.work.givenUp?.explanation else {
      return task
    }
    throw TransitError.cannotStart(.gaveUp(task: task.fullLabel, reason: reason))
  }

  /// Runs `body` while no other process on this machine starts an agent.
  func underLock<Value>(_ body: () throws -> Value) throws -> Value {
    try FileSystem.makeDirectory(store.places.agents + "/starting")
    let lock = FileLock(on: try File(store.places.agents + "/starting"))
    try lock.acquire(.exclusive, within: .seconds(600))
    defer { lock.release() }
    return try body()
  }

  /// Precondition: the caller is inside `underLock`.
  func start(_ listed: ListedTask, agent name: String?, job: AgentJob? = nil, crashes: Int) throws -> Started {
    let task = listed.task
    try checkCanStart(task)
    let own = task.work.liveClaim.flatMap { isOwn($0) ? $0 : nil }
    let program = try program(for: listed, named: name)
    try Tmux.checkIsInstalled()
    _ = try WorktreePlan(for: task, in: listed.project, review: review)
    try files.closeWindows(of: task.id)

    var caller = Caller(store.places.localAgent(program.name))
    let resumed = own?.agent.name == program.name ? own?.handle : nil
    let handle = resumed ?? Claim.newHandle(isStarted: true)
    caller.handle = resumed
    caller.newHandle = handle
    let run = AgentRun(started: store.now(), earlierCrashes: crashes, number: task.number)
    let before = files.agent(of: handle)?.run
    try update(handle, of: task.id) { $0.run = run }
    var request = ClaimRequest(task: .id(task.id))
    request.seen = task
    request.status = task.job == .plan && job != .build ? task.status : task.status(for: job ?? .build)
    do { try agents.claim(request, by: .agent(caller)) } catch {
      try update(handle, of: task.id) { $0.run = before }
      if resumed == nil { try files.remove(handle) }
      throw error
    }
    do { try openWindow(for: task, handle: handle, run: run) } catch {
      try giveUp(task.id, handle: handle, because: error)
      throw error
    }
    return Started(task: task, agent: program.name, handle: handle, isRestart: resumed != nil)
  }

  /// Returns the agent of that name, or else the one that Transit has started on the task before, or else the project's.
  func program(for listed: ListedTask, named name: String?) throws -> AgentProgram {
    let earlier = listed.task.work.liveClaim.flatMap { isOwn($0) ? $0.agent.name : nil }
    let file = try ConfigurationFile(path: store.places.configurationFile)
    return try AgentProgram(named: name ?? earlier ?? store.settings(of: listed.project).agent, in: file)
  }

  /// Throws if tmux or an agent is missing, so that nothing could ever start.
  func checkCanRun(agent name: String?) throws {
    try Tmux.checkIsInstalled()
    let file = try ConfigurationFile(path: store.places.configurationFile)
    if name != nil || !file.hasProjectAgents { _ = try AgentProgram(named: name, in: file) }
  }

  /// Whether this machine has one of the clients that Transit knows.
  package static var isAgentInstalled: Bool { KnownClient.clients.contains { $0.isInstalled } }

  /// Whether Transit has started the claim's agent on this machine.
  func isOwn(_ claim: Claim) -> Bool { claim.isStarted && claim.agent.sharesMachine(with: store.places.localAgent("")) }

  func update(_ handle: String, of task: UUID, _ change: (inout LocalAgent) -> Void) throws {
    try files.update(handle, of: task, within: Self.lockLimit, change)
  }

  /// The agent that has a handle, under whatever name its claim has.
  func actor(with handle: String) -> Actor {
    var caller = Caller(store.places.localAgent(Agent.defaultName))
    caller.handle = handle
    caller.hasOwnName = false
    return .agent(caller)
  }

  /// Puts the task in the inbox with the reason why its agent could not start.
  func giveUp(_ task: UUID, handle: String, because error: any Error) throws {
    let output = if case .cannotStart(let problem) = TransitError(error) { problem.output } else { String?.none }
    try CommandOutputs(in: store.places).save(output, ofStartOf: task)
    var report = ProgressReport()
    report.comment = "Transit could not start the agent. " + TransitError(error).message
    report.givesUp = true
    try agents.report(report, on: .id(task), by: actor(with: handle))
    try update(handle, of: task) { $0.run?.end(as: .quit) }
    try files.remove(handle)
  }

  private func checkCanStart(_ task: TaskSummary) throws(TransitError) {
    if !task.stepIDs.isEmpty { throw .conflict(.hasSteps, task: task.fullLabel) }
    if task.status.isTerminal { throw .conflict(.cannotQueueFinished(task.status), task: task.fullLabel) }
    if task.status.isHandoff { throw .conflict(.cannotQueueHandoff(task.status), task: task.fullLabel) }
    if let holder = task.work.claim?.agent, !holder.hasEnded {
      throw .conflict(.cannotQueueHeld(by: holder), task: task.fullLabel)
    }
  }

  private func openWindow(for task: TaskSummary, handle: String, run: AgentRun) throws {
    let file = try required(UserEnvironment(in: store.places).path(of: handle), "a file for the handle")
    try OwnWindow.open(named: task.typedID, running: ["window", handle, run.id.text], in: store.places, file: file)
    try awaitRun(of: handle, until: Deadline(after: .seconds(30))) { $0.phase != .opening }
    if files.agent(of: handle)?.run?.phase == .opening {
      throw TransitError.cannotStart(.tmuxFailed("it closed at once"))
    }
  }

  /// Waits until the run meets a condition, or is over.
  private func awaitRun(of handle: String, until limit: Deadline?, _ condition: (AgentRun) -> Bool) throws {
    var pause = 1
    while let run = files.agent(of: handle)?.run, !run.isOver, !condition(run), limit?.hasPassed != true {
      Deadline(after: .milliseconds(pause)).sleep()
      pause = min(pause * 2, 50)
    }
  }
}
