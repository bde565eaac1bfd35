import JSONKit
import SystemKit
import TransitDomain

struct ClaudeCode: AgentClient {
  let name: String = "claude"
  let conversationVariables: [String] = [
    "CLAUDECODE", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_SESSION_ID", "CLAUDE_CODE_CHILD_SESSION",
    "CLAUDE_CODE_SSE_PORT",
    "CLAUDE_CODE_EXECPATH", "CLAUDE_PROJECT_DIR", "CLAUDE_ENV_FILE", "CLAUDE_AGENT_SDK_VERSION", "CLAUDE_PID",
    "AI_AGENT",
  ]

  var folder: String { Environment["CLAUDE_CONFIG_DIR"] ?? Environment.homeDirectory + "/.claude" }
  var serverFiles: [String] { [(Environment["CLAUDE_CONFIG_DIR"] ?? Environment.homeDirectory) + "/.claude.json"] }
  var skillFolder: String { folder + "/skills/transit" }
  var currentConversation: String? { Environment["CLAUDE_CODE_SESSION_ID"] }

  var hooks: HookSupport? {
    // A request waits a day for the inbox's answer. An idle agent can be woken for a week.
    let waits: JSONObject = ["asyncRewake": true, "timeout": 604_800]
    // A turn ends with Stop, or after an API error with StopFailure. No event follows an Esc, so a hook watches for that.
    let events =
      ["SessionStart", "UserPromptSubmit", "PostToolUse", "PostToolUseFailure", "SubagentStop", "SessionEnd"].map {
        Hooks.Event($0)
      } + [
        Hooks.Event("PermissionRequest", waits, flags: " --watch"),
        Hooks.Event("PermissionRequest", ["timeout": 86_400]),
        Hooks.Event("Stop", waits), Hooks.Event("StopFailure", waits),
      ]
    return HookSupport(path: folder + "/settings.json", events: events) { event in
      let isHeadless = Environment["CLAUDE_CODE_ENTRYPOINT"]?.hasPrefix("sdk") == true
      let isHeard = event["hook_event_name"] != "StopFailure" || wakesAfterFailure
      return HookBehavior(
        canWake: !isHeadless && isHeard, holdsPromptBack: !event["agent_id"].isNull, isHeadless: isHeadless,
        isForm: ["AskUserQuestion", "ExitPlanMode"].contains(event["tool_name"]),
        interruption: event["transcript_path"].string.map { ($0, #""text":"[Request interrupted by user"#) },
        form: ClientForm(ofClaudeTool: event["tool_name"], input: event["tool_input"]))
    }
  }

  /// Without the option in its settings, Claude Code would drop what the hook has to say. So it would if they cannot be read.
  private var wakesAfterFailure: Bool {
    guard let settings = try? JSON(parsing: File(folder + "/settings.json").readToEnd()) else { return false }
    let hooks = settings["hooks"]["StopFailure"].array?.flatMap { $0["hooks"].array ?? [] } ?? []
    return hooks.contains { $0["asyncRewake"] == true && $0["command"].string.map(ServerCommand.isHook) == true }
  }

  func entry(for server: ServerCommand) -> any ServerEntry { JSONEntry(places: [["mcpServers"]], value: server.entry) }

  func rules(allowing tools: [String]) -> (path: String, rules: any Setting)? {
    (folder + "/settings.json", ClaudeRules(allowing: tools))
  }

  func startCommand(prompt: String, resuming conversation: UUID?) -> [String]? {
    let servers: JSON = ["mcpServers": ["transit": ["command": ServerCommand.thisProgram.json, "args": ["mcp"]]]]
    return [name, prompt] + (conversation.map { ["--resume", $0.text] } ?? []) + ["--mcp-config", servers.text]
  }

  /// After two minutes it moves the call to the background.
  func longestWait(as mcpName: String, version: [Int]) -> Int? { mcpName == "claude-code" ? 110 : nil }
}

/// The rules that let Claude Code use some of Transit's tools without asking.
private struct ClaudeRules: JSONSetting {
  private static let path: [String] = ["permissions", "allow"]

  private let rules: [JSON]

  init(allowing tools: [String]) { rules = tools.map { .string("mcp__transit__" + $0) } }

  var snippet: String { JSON.object(["permissions": ["allow": .array(rules)]]).text }

  /// The whole list is added even if the user has some of its rules, so that theirs can be told from it.
  func added(to text: String) throws -> String {
    let present = try allowed(in: text)
    guard !rules.allSatisfy(present.contains) else { return text }
    return try editing(text) {
      try $0.append(rules, toArrayAt: Self.path)
      try $0.remove(ownIndices(in: present), fromArrayAt: Self.path)
    }
  }

  func removed(from text: String) throws -> String {
    let own = try ownIndices(in: allowed(in: text))
    return own.isEmpty ? text : try editing(text) { try $0.remove(own, fromArrayAt: Self.path) }
  }

  private func allowed(in text: String) throws -> [JSON] { try Self.path.reduce(json(in: text)) { $0[$1] }.array ?? [] }

  /// Setup's rules stand together and in its order. They are still known if a few have been taken out.
  private func ownIndices(in present: [JSON]) -> [Int] {
    let ranks = present.map(rules.firstIndex)
    var runs: [[Int]] = []
    for (index, rank) in ranks.enumerated() {
      guard let rank else { continue }
      if index > 0, let previous = ranks[index - 1], previous < rank {
        runs[runs.count - 1].append(index)
      } else {
        runs.append([index])
      }
    }
    return runs.last { $0.count > rules.count / 2 } ?? []
  }
}
