import SystemKit
import TransitDomain

/// Adds to a task what only this machine knows: findings about its merge, news of its pull request, what Transit is doing with it, whether its agent's
/// process has ended, what its client's hooks have reported and, for an agent on another machine, when this machine last pulled.
final class LocalFacts: Sendable {
  /// The milliseconds for which another machine's check is waited for, since that machine may have been switched off.
  private static let checkPatience: Int = 15 * 60_000

  let places: Places
  let lastPull: @Sendable () -> Timestamp?
  let findings: MergeFindings
  let pullRequests: PullRequestFile
  let chores: [UUID: Chore]
  let now: Timestamp

  init(in places: Places, lastPull: @escaping @Sendable () -> Timestamp?, at now: Timestamp) {
    self.places = places
    self.lastPull = lastPull
    self.now = now
    findings = MergeFindings(in: places)
    pullRequests = PullRequestFile(in: places)
    chores = ChoreFiles(in: places).running
  }

  func complete(_ task: inout TaskSummary) {
    findings.apply(to: &task)
    if !pullRequests.news.isEmpty, let open = task.openPullRequest { task.work.news = pullRequests[open.url] }
    if task.status == .readyForReview || task.isUnmerged { task.work.chore = chore(ofReview: task) }
    guard task.work.stage != .idle else { return }
    var local: LocalAgent?
    task.work.updateLiveClaim { local = complete(&$0) }
    task.work.updateGivenUp { [id = task.id] in
      $0.output = CommandOutputs(in: places).output(ofStartOf: id, at: $0.date)
    }
    if !task.status.isHandoff, task.work.question == nil { task.work.chore = chore(of: local?.run, on: task) }
  }

  private func chore(ofReview task: TaskSummary) -> Chore? {
    if let chore = chores[task.id] { return chore }
    guard task.work.code.awaitsCheck, let since = task.work.handoff?.since, abs(now - since) < Self.checkPatience else {
      return nil
    }
    return task.work.code.place?.machineID == places.localAgent("").machineID ? nil : .checking
  }

  private func chore(of run: AgentRun?, on task: TaskSummary) -> Chore? {
    guard let claim = task.work.claim, claim.isStarted, claim.agent.sharesMachine(with: places.localAgent("")) else {
      return nil
    }
    if !claim.agent.hasEnded, let run {
      // A new run is recorded before it takes the claim up again.
      return run.started > claim.since ? .restarting : run.phase == .crashed || run.phase == .quit ? .ending : nil
    }
    guard run?.isOver ?? true, run?.deservesRestart ?? true else { return nil }
    return RunnerStatus.all(in: places).contains { $0.willRestart(task.id, of: task.projectID) } ? .restarting : nil
  }

  /// Returns what this machine has on file about the agent.
  private func complete(_ claim: inout Claim) -> LocalAgent? {
    if let session = claim.agent.session { claim.agent.hasEnded = SessionFiles.hasEnded(session, in: places) }
    guard claim.agent.sharesMachine(with: places.localAgent("")) else {
      claim.knownUntil = lastPull()
      return nil
    }
    // The journal tells other machines of a request. Here, the request's own file is the truth.
    if claim.pause?.reason == .permission { claim.pause = nil }
    let local = AgentFiles(in: places).agent(of: claim.handle)
    if claim.isStarted { claim.agent.hasEnded = local?.run?.isOver ?? true }
    claim.pause?.lastLines = local?.run?.lastLines
    guard let local, let seen = local.seen else { return local }
    if let ended = local.ended, ended >= claim.since { claim.agent.hasEnded = true }
    claim.lastSeen = max(claim.lastSeen, seen)
    claim.request = RequestFiles(in: places).oldestOpen(of: claim.handle)
    return local
  }
}

extension Places {
  /// Returns an agent that runs on this machine. A second data folder on the same host counts as another machine.
  package func localAgent(_ name: String, session: String? = nil) -> Agent {
    let id = UUID(naming: Self.hostID + "\n" + FileSystem.resolved(data))
    return Agent(name, session: session, machine: Environment.machineName, machineID: id.shortText)
  }

  private static let hostID: String = {
    // Two hosts may have the same name, so the machine id is added if the system has one.
    let bytes = (try? FileSystem.contents(of: "/etc/machine-id")) ?? []
    return Environment.machineName + String(decoding: bytes, as: UTF8.self)
  }()
}
