import JSONKit

/// Who works on a task.
package struct Agent: Equatable, Sendable {
  /// The name of an agent that runs commands without giving one.
  package static let defaultName: String = "agent"

  package let name: String
  /// Tells one `transit mcp` process from all others. Nil for an agent that runs commands, which goes by its name.
  package let session: String?
  package let machine: String?
  /// Whether its process is known to have ended. Only its own machine can tell, so this is never stored.
  package var hasEnded: Bool = false

  package init(_ name: String, session: String? = nil, machine: String? = nil) {
    self.name = name
    self.session = session
    self.machine = machine
  }

  /// Without what clients add to their names: `codex` for `codex-mcp-client`.
  package var shortName: String {
    var short = name[...]
    for suffix in ["-client", "-mcp", "-cli"] where short.hasSuffix(suffix) { short = short.dropLast(suffix.count) }
    if short == "claude-code" { return "claude" }
    return short.isEmpty ? name : String(short)
  }

  /// `codex on desk`.
  package var fullName: String { shortName + (machine.map { " on " + $0 } ?? "") }

  /// What tells it from another session of the same client: `#3fa`.
  package var sessionTag: String { session.map { "#" + $0.prefix(3) } ?? "" }

  package func isSame(as other: Agent) -> Bool {
    guard let session, let theirs = other.session else { return shortName == other.shortName }
    return session == theirs
  }
}

extension Agent {
  init?(json: JSON) {
    guard let name = json["name"].string else { return nil }
    self.init(name, session: json["session"].string, machine: json["machine"].string)
  }

  var json: JSON { .sparse(["name": .string(name), "session": JSON(session), "machine": JSON(machine)]) }
}
