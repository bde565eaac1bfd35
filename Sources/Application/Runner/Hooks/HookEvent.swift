import JSONKit
import SystemKit
import TransitClients

/// One event that an agent's client passes to `transit hook`.
package struct HookEvent: Sendable {
  enum Kind: String {
    case sessionStart = "SessionStart"
    case sessionEnd = "SessionEnd"
    case prompt = "UserPromptSubmit"
    case permission = "PermissionRequest"
    case toolSucceeded = "PostToolUse"
    case toolFailed = "PostToolUseFailure"
    case stop = "Stop"
    case stopFailure = "StopFailure"
    case subagentStop = "SubagentStop"
    case interrupt = "Interrupt"
    /// A second hook for a request, which runs in the background and looks out for an interruption.
    case watch
  }

  let kind: Kind
  let conversation: String
  let json: JSON
  let client: HookBehavior

  /// Returns nil for an event that Transit has no use for.
  package init?(_ json: JSON, isWatch: Bool) {
    guard let kind = json["hook_event_name"].string.flatMap(Kind.init), let id = json["session_id"].string else {
      return nil
    }
    self.kind = isWatch ? .watch : kind
    self.json = json
    conversation = id
    client = KnownClient.behavior(ofHookFor: json)
  }

  /// How long the hook may wait for the store. One that can wake its agent runs in the background, and holds nothing up.
  package var lockWaitLimit: Duration { canWake ? Workspace.lockWaitLimit : .milliseconds(endsTurn ? 900 : 200) }

  var canWake: Bool { endsTurn && client.canWake }
  private var endsTurn: Bool { [.stop, .stopFailure, .interrupt, .watch].contains(kind) }

  var subagent: String? { json["agent_id"].string }
  /// Tells the main agent and each subagent apart.
  var asker: String { subagent ?? "" }
  var tool: String { json["tool_name"].string ?? "" }
  var input: JSON { json["tool_input"] }
  var command: String? { input["command"].string }
  var lastMessage: String? { json["last_assistant_message"].string }

  /// A text that is the same for a request and for the end of its tool call. The answers to a form change its input,
  /// and a client may add a reason to the request for a command.
  var call: String { tool + (client.isForm ? "" : command ?? input.text) }

  /// Whether the turn has ended while subagents still run. The client goes on when they end. A command in the background does
  /// not count, because it may be a server that never ends.
  var hasBackgroundWork: Bool {
    json["background_tasks"].array?.contains { $0["status"] == "running" && $0["type"] != "shell" } ?? false
  }

  /// The text of a finished call to Transit in which the handle of the caller's claim may stand.
  var textWithHandle: String? {
    guard kind == .toolSucceeded else { return nil }
    if tool.hasPrefix("mcp__transit__") {
      return tool.hasSuffix("claim_task") ? json["tool_response"].text : input["claim"].string
    }
    guard let command, command.contains("transit ") else { return nil }
    return command.contains("transit claim") ? json["tool_response"].text : command.contains("--claim") ? command : nil
  }
}

/// What `transit hook` passes back to the client.
package enum HookAnswer: Equatable, Sendable {
  case nothing
  /// The tool may run, with this input if one is given.
  case allow(input: JSON?)
  case deny(String)
  /// A text that the client adds to what its model reads.
  case context(String)
  /// A text to wake the idle agent with.
  case wake(String)
}

extension RunningProcess {
  /// The client that started this hook, which may have done so through a shell.
  static var client: RunningProcess? {
    var process = current?.parent
    while let shell = process, ["sh", "dash", "bash", "zsh", "fish"].contains(shell.name) { process = shell.parent }
    return process
  }

  /// Whether this process's variables are those of its agent's terminal.
  static var hasOwnEnvironment: Bool {
    let commandLine = client?.commandLine ?? ""
    return !KnownClient.clients.contains { $0.sharesEnvironment(as: commandLine) }
  }
}
