import JSONKit
import SystemKit
import TransitDomain
import TransitStore

/// A program that Transit can start as an agent. No flag that it adds changes what the agent is allowed to do.
struct AgentProgram {
  private static let builtIn: [String] = ["claude", "codex"]

  let name: String
  /// The user's own command, which takes the place of a built-in one of the same name.
  private let script: String?

  /// - Parameter name: If it is nil, the program is the default one from the file, or else the first that is installed.
  init(named name: String?, in file: ConfigurationFile) throws(TransitError) {
    let installed = Self.builtIn.filter { Environment.program(named: $0) != nil }
    guard let name = name ?? file.agent ?? installed.first ?? file.agents.keys.min() else {
      throw .cannotStart(.noProgram)
    }
    self.name = name
    script = file.agents[name]
    guard script == nil, !installed.contains(name) else { return }
    guard !Self.builtIn.contains(name) else { throw .cannotStart(.programMissing(name)) }
    throw .cannotStart(.unknownAgent(name, known: (Self.builtIn + file.agents.keys.sorted()).withoutRepeats))
  }

  /// Returns the program and its arguments. A built-in agent is given Transit's MCP server, so it needs no setup.
  /// - Parameter conversation: The client's id of a conversation to resume.
  func arguments(prompt: String, resuming conversation: String?) -> [String] {
    if let script { return ["sh", "-c", script] }
    let transit = JSON.string(FileSystem.resolved(Environment.executable))
    // The id came from the client, and must not become an option.
    let id = conversation.flatMap(UUID.init(text:))?.text
    guard name == "codex" else {
      let servers: JSON = ["mcpServers": ["transit": ["command": transit, "args": ["mcp"]]]]
      return [name, prompt] + (id.map { ["--resume", $0] } ?? []) + ["--mcp-config", servers.text]
    }
    let passed = JSON(UserEnvironment.folderVariables + ["TRANSIT_CLAIM", "TMUX", "TMUX_PANE", "SSH_AUTH_SOCK"])
    let server = ["command=\(transit.text)", #"args=["mcp"]"#, "env_vars=\(passed.text)"]
    // Codex's shared server would run the agent with another session's variables.
    let options = ["--no-daemon"] + server.flatMap { ["-c", "mcp_servers.transit." + $0] }
    return [name] + (id == nil ? [] : ["resume"]) + options + [id, prompt].compactMap { $0 }
  }
}
