import JSONKit
import SystemKit
import TransitDomain

/// The agent clients that `transit setup` knows. Everything that is specific to one client is in this type.
enum AgentClient: String, Vocabulary {
  case claude, codex, cursor, gemini, vscode, copilot, opencode

  static let noun: String = "client"
  static let errorCode: TransitError.Code = .invalidInput

  private var folder: String {
    let home = Environment.homeDirectory
    let configuration = Environment["XDG_CONFIG_HOME"] ?? home + "/.config"
    return switch self {
    case .claude: Environment["CLAUDE_CONFIG_DIR"] ?? home + "/.claude"
    case .codex: Environment["CODEX_HOME"] ?? home + "/.codex"
    case .cursor, .gemini, .copilot: home + "/." + rawValue
    case .vscode: configuration + "/Code/User"
    case .opencode: configuration + "/opencode"
    }
  }

  var isInstalled: Bool {
    FileSystem.exists(folder) || FileSystem.exists(file)
      || Environment.program(named: self == .vscode ? "code" : rawValue) != nil
  }

  /// The client's user-level configuration file, which lists its MCP servers.
  var file: String {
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

  func entry(for server: ServerCommand) -> any ServerEntry {
    let variables = server.variables.members.isEmpty ? nil : JSON.object(server.variables)
    var plain: JSONObject = ["command": .string(server.program), "args": ["mcp"]]
    plain["env"] = variables
    switch self {
    case .claude, .cursor, .gemini: return JSONEntry(places: [["mcpServers"]], value: plain)
    case .codex: return TOMLEntry(server: server)
    case .vscode: return JSONEntry(places: [["servers"]], value: ["type": "stdio"] + plain)
    case .copilot: return JSONEntry(places: [["mcpServers"]], value: ["type": "local"] + plain + ["tools": ["*"]])
    case .opencode:
      var value: JSONObject = ["type": "local", "command": [.string(server.program), "mcp"]]
      value["environment"] = variables
      return JSONEntry(places: [["mcp", "servers"], ["mcp"]], value: value)
    }
  }
}

/// The program and the variables with which a client starts the MCP server. The variables select this data folder,
/// because some clients do not pass their environment on.
struct ServerCommand {
  let program: String
  private(set) var variables: JSONObject = [:]

  init(_ places: Places) {
    let own = FileSystem.resolved(Environment.executable)
    program = Environment.program(named: "transit").map(FileSystem.resolved) == own ? "transit" : own
    variables["TRANSIT_HOME"] = places.home.map(JSON.string)
    for name in ["XDG_DATA_HOME", "XDG_CONFIG_HOME"] where places.home == nil {
      variables[name] = Environment[name].map(JSON.string)
    }
  }
}
