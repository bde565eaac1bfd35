/// A coding agent or a script, as it is recorded in a claim.
package struct Agent: Equatable, Sendable {
  /// The name of an agent that runs commands without giving one.
  package static let defaultName: String = "agent"

  package var name: String
  /// Tells one `transit mcp` process from all others. It is nil for an agent that runs commands.
  package let session: String?
  /// The host name, for people to read.
  package let machine: String?
  /// Tells this machine's data folder from every other.
  package let machineID: String?
  /// Whether its process is known to have ended. Only its own machine can tell, so this is never stored.
  package var hasEnded: Bool = false

  package init(_ name: String, session: String? = nil, machine: String? = nil, machineID: String? = nil) {
    self.name = name
    self.session = session
    self.machine = machine
    self.machineID = machineID
  }

  /// The name without what clients add to it: `codex` for `codex-mcp-client`.
  package var shortName: String {
    var short = name[...]
    for suffix in ["-client", "-mcp", "-cli"] where short.hasSuffix(suffix) { short = short.dropLast(suffix.count) }
    if short == "claude-code" { return "claude" }
    return short.isEmpty ? name : String(short)
  }

  /// For example, `codex on desk`.
  package var fullName: String { shortName + (machine.map { " on " + $0 } ?? "") }

  /// What tells it from another session of the same client on screen, such as `#3fa`.
  package var sessionTag: String { session.map { "#" + $0.prefix(3) } ?? "" }

  /// Whether the two are one agent, as far as that can be told without a claim's handle.
  /// They are if they share a server process, or else if they have one name on one machine.
  package func isSame(as other: Agent) -> Bool {
    if let session, let theirs = other.session { return session == theirs }
    return shortName == other.shortName && sharesMachine(with: other)
  }

  /// Returns true if either agent does not say where it runs.
  package func sharesMachine(with other: Agent) -> Bool {
    if let machineID, let theirs = other.machineID { return machineID == theirs }
    guard let machine, let theirs = other.machine else { return true }
    return machine == theirs
  }
}

extension Agent: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    name = try stored("name", \.name)
    session = try stored("session", \.session)
    machine = try stored("machine", \.machine)
    machineID = try stored("machineId", \.machineID)
  }
}
