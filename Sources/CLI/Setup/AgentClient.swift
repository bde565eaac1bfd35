import JSONKit
import SystemKit
import TransitDomain

/// The agent clients that `transit setup` knows. Everything that is specific to one client is in this type.
enum AgentClient: String, Vocabulary {
  case claude, codex, cursor, gemini, vscode, copilot, opencode

  static let noun: String = "client"
  static let errorCode: TransitError.Code = .invalidInput
  /// The variables that the server needs to sync over ssh and to know its tmux pane.
  private static let sessionVariables: [String] = ["SSH_AUTH_SOCK", "TMUX", "TMUX_PANE"]

  private var folder: String {
    let home = Environment.homeDirectory
    let configuration = Environment["XDG_CONFIG_HOME"] ?? home + "/.config"
    return switch self {
    case .claude: Environment["CLAUDE_CONFIG_DIR"] ?? home + "/.claude"
    case .codex: Environment["CODEX_HOME"] ?? home + "/.codex"
    case .cursor: home + "/.cursor"
    case .gemini: (Environment["GEMINI_CLI_HOME"] ?? home) + "/.gemini"
    case .copilot: Environment["COPILOT_HOME"] ?? home + "/.copilot"
    case .vscode: configuration + "/Code/User"
    case .opencode: configuration + "/opencode"
    }
  }

  var isInstalled: Bool {
    FileSystem.exists(folder) || FileSystem.exists(file) || files != [file]
      || Environment.program(named: self == .vscode ? "code" : rawValue) != nil
  }

  /// The files that list the client's MCP servers. VS Code has one more for windows that reach this machine over ssh
  /// or WSL, and that is the only one if it has never run here itself.
  var files: [String] {
    let remote = Environment.homeDirectory + "/.vscode-server"
    guard self == .vscode, FileSystem.exists(remote) else { return [file] }
    return (FileSystem.exists(folder) ? [file] : []) + [remote + "/data/User/mcp.json"]
  }

  private var file: String {
    switch self {
    case .claude: (Environment["CLAUDE_CONFIG_DIR"] ?? Environment.homeDirectory) + "/.claude.json"
    case .codex: folder + "/config.toml"
    case .cursor, .vscode: folder + "/mcp.json"
    case .gemini: folder + "/settings.json"
    case .copilot: folder + "/mcp-config.json"
    case .opencode: folder + (FileSystem.exists(folder + "/opencode.jsonc") ? "/opencode.jsonc" : "/opencode.json")
    }
  }

  var skillFolder: String { (self == .claude ? folder : Environment.homeDirectory + "/.agents") + "/skills/transit" }

  /// The file that holds the client's hooks and the events to hook, if it has any.
  var hooks: (path: String, events: Hooks.Events)? {
    switch self {
    case .claude: (folder + "/settings.json", Hooks.claudeEvents)
    case .codex: (folder + "/hooks.json", Hooks.codexEvents)
    default: nil
    }
  }

  /// Returns the rules that allow some tools, and their file, if setup knows how the client writes them.
  func rules(allowing tools: [String]) -> (path: String, rules: any Setting)? {
    switch self {
    case .claude: (folder + "/settings.json", ClaudeRules(allowing: tools))
    case .codex: (file, CodexRules(tools: tools))
    default: nil
    }
  }

  func entry(for server: ServerCommand) -> any ServerEntry {
    var variables = server.variables
    // These two hold variables back from a server unless its entry refers to them.
    for name in Self.sessionVariables where self == .gemini || self == .copilot {
      variables[name] = .string("${\(name)}")
    }
    var plain: JSONObject = ["command": .string(server.program), "args": ["mcp"]]
    plain["env"] = variables.members.isEmpty ? nil : .object(variables)
    switch self {
    case .claude, .cursor, .gemini: return JSONEntry(places: [["mcpServers"]], value: plain)
    case .codex:
      // A hook gets all of Codex's variables, so the server needs those that choose the data folder too.
      let folders =
        variables["TRANSIT_HOME"] == nil ? ServerCommand.folderVariables.filter { variables[$0] == nil } : []
      let passed = Self.sessionVariables + ["TRANSIT_CLAIM"] + folders
      return TOMLEntry(value: plain + ["env_vars": .array(passed.map(JSON.string))])
    case .vscode: return JSONEntry(places: [["servers"]], value: ["type": "stdio"] + plain)
    case .copilot: return JSONEntry(places: [["mcpServers"]], value: ["type": "local"] + plain + ["tools": ["*"]])
    case .opencode:
      var value: JSONObject = ["type": "local", "command": [.string(server.program), "mcp"]]
      value["environment"] = plain["env"]
      return JSONEntry(places: [["mcp", "servers"], ["mcp"]], value: value)
    }
  }
}
