import SystemKit
import TransitDomain

/// Adds to a task what only this machine knows: findings about its merge, whether its agent's process has ended, what its client's hooks
/// have reported and, for an agent on another machine, when this machine last pulled.
struct LocalFacts: Sendable {
  let places: Places
  let lastPull: @Sendable () -> Timestamp?
  let findings: MergeFindings

  func complete(_ task: inout TaskSummary) {
    findings.apply(to: &task)
    guard task.work.stage != .idle else { return }
    task.work.updateLiveClaim(complete)
    task.work.updateGivenUp { [id = task.id] in
      $0.output = CommandOutputs(in: places).output(ofStartOf: id, at: $0.date)
    }
  }

  private func complete(_ claim: inout Claim) {
    if let session = claim.agent.session { claim.agent.hasEnded = SessionFiles.hasEnded(session, in: places) }
    guard claim.agent.sharesMachine(with: places.localAgent("")) else {
      claim.knownUntil = lastPull()
      return
    }
    // The journal tells other machines of a request. Here, the request's own file is the truth.
    if claim.pause?.reason == .permission { claim.pause = nil }
    let local = AgentFiles(in: places).agent(of: claim.handle)
    if claim.isStarted { claim.agent.hasEnded = local?.run?.isOver ?? true }
    claim.pause?.lastLines = local?.run?.lastLines
    guard let local, let seen = local.seen else { return }
    if let ended = local.ended, ended >= claim.since { claim.agent.hasEnded = true }
    claim.lastSeen = max(claim.lastSeen, seen)
    claim.request = RequestFiles(in: places).oldestOpen(of: claim.handle)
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
