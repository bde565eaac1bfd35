import JSONKit
import TerminalKit
import TransitApplication
import TransitDomain

extension Command {
  static var setup: Command {
    let named = Parameter<[AgentClient]>.operands(.word)
    let write = Parameter.flag("write", help: "do it")
    let remove = Parameter.flag("remove", help: "take the server and the skill out again")
    return Command(
      "setup", "Show how it would connect your agent clients: " + AgentClient.names.joined(separator: ", "),
      takes: [named.form, write.form, remove.form], examples: ["setup", "setup claude codex --write"]
    ) { call in
      let isRemoving = try call[remove]
      guard try !(isRemoving && call[write]) else { throw call.reading.error("Choose --write or --remove.") }
      let chosen = try call[named]
      let clients = AgentClient.allCases.filter { chosen.isEmpty ? $0.isInstalled : chosen.contains($0) }
      let steps = steps(for: clients, server: ServerCommand(call.workspace.places), removing: isRemoving)
      let isDone = try isRemoving || call[write]
      for step in steps where isDone { try step.apply() }
      var lines = steps.flatMap { sentences(about: $0, isDone: isDone) }
      if clients.isEmpty {
        lines = ["No agent client was found. Name one of: \(AgentClient.names.joined(separator: ", "))."]
      }
      if !isDone, steps.contains(where: { $0.action == .add }) {
        lines.append("Nothing was written. Add --write to do it.")
      }
      let rows = steps.map { step -> JSON in
        [
          "subject": .string(step.subject), "path": .string(step.path), "action": .string(step.action.rawValue),
          "reason": JSON(step.reason), "entry": JSON(step.snippet),
        ]
      }
      call.confirm(["written": .bool(isDone), "steps": .array(rows)], lines)
    }
  }

  /// Returns the steps for the clients and their skills. A skill is not removed while another connected client uses it.
  private static func steps(for clients: [AgentClient], server: ServerCommand, removing: Bool) -> [SetupStep] {
    var folders = Set(clients.map(\.skillFolder))
    for other in AgentClient.allCases where removing && !clients.contains(other) {
      if SetupStep(other, server: server, removing: true).action == .remove { folders.remove(other.skillFolder) }
    }
    return clients.map { SetupStep($0, server: server, removing: removing) }
      + folders.sorted().map { SetupStep(skillIn: $0, removing: removing) }
  }

  private static func sentences(about step: SetupStep, isDone: Bool) -> [String] {
    let snippet = step.snippet?.lines.map { "    " + $0 } ?? []
    let lead = step.subject + ": "
    switch step.action {
    case .keep: return [lead + "nothing to do in \(step.path)"]
    case .remove: return [lead + "removed from \(step.path)"]
    case .add: return isDone ? [lead + "added to \(step.path)"] : [lead + "would add to \(step.path)"] + snippet
    case .manual:
      let advice = snippet.isEmpty ? "" : " Merge this into it by hand:"
      return [lead + "left \(step.path) alone: \(step.reason ?? "").\(advice)"] + snippet
    }
  }
}
