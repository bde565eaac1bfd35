import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// The process in an agent's tmux window. It makes the worktree ready, runs the agent, and records how that ends.
///
/// It needs no runner and no board, which is why stopping those harms no agent.
package struct AgentWindow: Sendable {
  /// The milliseconds in which a new agent must show a sign of life.
  package static let callInLimit: Int = 120_000

  private let starter: StartService
  private let handle: String
  private let task: UUID

  private var agents: AgentService { starter.agents }

  /// Returns nil if Transit has started no agent with this handle.
  package init?(handle: String, starter: StartService) {
    guard let local = starter.files.agent(of: handle) else { return nil }
    self.starter = starter
    self.handle = handle
    task = local.task
  }

  /// Runs the agent to its end. It does nothing if a later start has replaced the run.
  package func run(_ id: UUID?, saying say: (String) -> Void) throws {
    var conversation: String?
    var isOwner = false
    try starter.update(handle, of: task) { local in
      guard local.run?.id == id, local.run?.phase == .opening else { return }
      isOwner = true
      // The client names its conversation again once it has resumed it. If it cannot, the next start begins a new one.
      conversation = local.conversation
      var run = local.run
      run?.takeOver()
      run?.phase = .preparing
      local = LocalAgent(handle: handle, task: task)
      local.run = run
      local.pane = LocalAgent.Pane.current
    }
    guard isOwner else { return }
    // However this process ends, the closing of this file wakes whoever watches the store.
    let alive = try File("\(starter.store.places.agents)/\(handle).window", .update)
    switch Result(catching: { try runAgent(resuming: conversation, say) }) {
    case .success(let status): try finish(status: status)
    case .failure(let error): try starter.giveUp(task, handle: handle, because: error)
    }
    // The user's tmux may be set to keep dead windows, and this one's last lines are in the inbox already.
    if let pane = LocalAgent.Pane.current {
      _ = try Tmux(socket: pane.socket).run(["set-option", "-p", "-t", pane.id, "remain-on-exit", "off"])
    }
    withExtendedLifetime(alive) {}
  }

  private func runAgent(resuming conversation: String?, _ say: (String) -> Void) throws -> Int {
    let program = try prepare(resuming: conversation, say)
    try starter.update(handle, of: task) { $0.run?.phase = .running }
    try watchForCallIn()
    Signals.ignoreKeyboard()
    return try program.runInForeground()
  }

  /// Marks the agent as stopped if it has shown no sign of life since a moment. It may be stuck at a question of its own.
  package func checkHasCalledIn(since moment: Timestamp) throws {
    guard let claim = try claim(), claim.lastSeen <= moment, claim.pause == nil else { return }
    try stop(claim, saying: "It has not called Transit since it was started.")
  }

  private func claim() throws -> Claim? {
    try agents.tasks.summary(.id(task), includingDeleted: true).work.claim.flatMap { $0.handle == handle ? $0 : nil }
  }

  private func prepare(resuming conversation: String?, _ say: (String) -> Void) throws -> ChildProcess {
    let found = try agents.tasks.detail(.id(task)).listed
    let name = found.task.work.liveClaim?.agent.name
    let program = try AgentProgram(named: name, in: ConfigurationFile(path: starter.store.places.configurationFile))
    let place = try WorktreePlan.carryOut(for: found, review: starter.review, saying: say)
    let summary = try record(place)
    let instructions = try starter.store.instructions(for: summary.job, in: found.project)
    let prompt = [AgentNotice.prompt(for: summary, handle: handle, instructions: instructions), place.notice].compactMap
    { $0 }.joined(
      separator: " ")
    var variables = try starter.review.variables(for: summary, in: found.project)
    variables["TRANSIT_PROMPT"] = prompt
    variables["TRANSIT_CLAIM"] = handle
    variables["TRANSIT_JOB"] = summary.job.rawValue
    variables.merge(try starter.review.variablesThatHidePreparedFiles(of: task)) { $1 }
    variables["PWD"] = place.path
    let environment = GitEnvironment.inherited.merging(variables) { $1 }
    return ChildProcess(
      program.arguments(prompt: prompt, resuming: conversation), environment: environment, in: place.path)
  }

  /// Records the branch and the worktree on the task. Throws if the user has taken the task back meanwhile.
  private func record(_ place: WorktreePlan.Outcome) throws -> TaskSummary {
    try agents.withGate(of: .id(task), by: starter.actor(with: handle)) { gate in
      var write = try place.write(through: gate, in: starter.store.places)
      write.add(.progress(gate.agent, activity: nil, heard: []))
      return try gate.pass(write, as: .work).after.summary
    }
  }

  private func watchForCallIn() throws {
    let moment = starter.store.now()
    try BackgroundThread.start {
      Deadline(after: .milliseconds(Self.callInLimit)).sleep()
      do { try checkHasCalledIn(since: moment) } catch {
        // The terminal is the agent's now. If it stays silent, it still reaches the inbox as quiet.
      }
    }
  }

  private func finish(status: Int) throws {
    let summary = try agents.tasks.summary(.id(task), includingDeleted: true)
    var phase = AgentRun.Phase.paused
    if let claim = try claim(), summary.work.question == nil, !summary.status.isHandoff {
      // A shell ends with 126 or 127 if it cannot run the program, which trying again would not change.
      phase = [0, 126, 127].contains(status) || claim.pause?.reason == .limit ? .quit : .crashed
      try starter.update(handle, of: task) {
        $0.run?.phase = phase
        $0.ended = nil
      }
      try stop(claim, saying: status == 0 ? "It ended without handing over." : "It ended with status \(status).")
    }
    try starter.update(handle, of: task) {
      $0.run?.end(as: phase)
      $0.ended = nil
    }
    if summary.work.liveClaim?.handle != handle { try starter.files.remove(handle) }
  }

  private func stop(_ claim: Claim, saying message: String) throws {
    let lines = try starter.files.agent(of: handle)?.pane.flatMap(Tmux.lastLines)
    try starter.update(handle, of: task) { $0.run?.lastLines = lines }
    guard claim.pause?.reason != .limit else { return }
    try agents.setPause(Pause(.stopped, message: message, since: starter.store.now()), of: claim, on: task)
  }
}
