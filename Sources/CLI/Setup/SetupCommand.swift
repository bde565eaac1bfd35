import JSONKit
import TerminalKit
import TransitApplication
import TransitClients
import TransitDomain

extension Command {
  static var setup: Command {
    let named = Parameter<[KnownClient]>.operands(.word)
    let write = Parameter.flag("write", help: "make the changes, instead of only showing them")
    let allow = Parameter.flag(
      "allow", help: "let Claude Code and Codex use Transit's tools without asking you, except the respond tool")
    let noHooks = Parameter.flag("no-hooks", help: "leave the hooks of Claude Code and Codex as they are")
    let remove = Parameter.flag("remove", help: "remove what setup added")
    return Command(
      "setup", "Connect your coding agents to Transit: " + KnownClient.names.joined(separator: ", "),
      takes: [named.form, write.form, allow.form, noHooks.form, remove.form],
      examples: ["setup", "setup claude codex --write --allow"]
    ) { call in
      let options = try SetupPlan.Options(isRemoving: call[remove], hasHooks: !call[noHooks], allows: call[allow])
      guard try !(options.isRemoving && call[write]) else { throw call.reading.error("Choose --write or --remove.") }
      let chosen = try call[named].map(\.rawValue)
      let clients = KnownClient.clients.filter { chosen.isEmpty ? $0.isInstalled : chosen.contains($0.name) }
      let plan = SetupPlan(for: clients, server: ServerCommand(call.workspace.places), options)
      let isDone = try options.isRemoving || call[write]
      if isDone { try plan.apply() }
      func rows(_ parts: SetupStep.Part...) -> JSON {
        .array(plan.steps.filter { parts.contains($0.part) }.map(\.json))
      }
      call.confirm(
        ["written": .bool(isDone), "steps": rows(.server, .skill), "hooks": rows(.hooks), "rules": rows(.rules)],
        sentences(about: plan.steps, isDone: isDone, allows: options.allows))
    }
  }

  private static func sentences(about steps: [SetupStep], isDone: Bool, allows: Bool) -> [String] {
    guard !steps.isEmpty else {
      return ["No agent client was found. Name one of: \(KnownClient.names.joined(separator: ", "))."]
    }
    var lines = steps.flatMap { $0.sentences(isDone: isDone) }
    let added = steps.filter { $0.action == .add }
    let hooked = added.filter { $0.part == .hooks }.map(\.subject)
    lines += KnownClient.clients.filter { hooked.contains($0.name) }.compactMap { $0.hooks?.note }
    let withRules = Set(steps.filter { $0.part == .rules }.map(\.subject))
    if allows, steps.contains(where: { $0.part == .server && !withRules.contains($0.subject) }) {
      lines.append(
        "--allow covers only Claude Code and Codex. For any other client, allow Transit's tools in its own settings.")
    }
    if !isDone, !added.isEmpty { lines.append("Nothing was written. Add --write to make these changes.") }
    return lines
  }
}
