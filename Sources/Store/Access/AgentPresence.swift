import SystemKit
import TransitDomain

/// Adds to a claim what only this machine knows: whether the agent's process has ended and, for an agent on another
/// machine, when this machine last pulled.
struct AgentPresence: Sendable {
  let places: Places
  let lastPull: @Sendable () -> Timestamp?

  func complete(_ claim: inout Claim) {
    if let session = claim.agent.session { claim.agent.hasEnded = SessionFiles.hasEnded(session, in: places) }
    if !claim.agent.sharesMachine(with: places.localAgent("")) { claim.knownUntil = lastPull() }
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
