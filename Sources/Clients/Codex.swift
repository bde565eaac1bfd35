import JSONKit
import SystemKit
import TransitDomain

struct Codex: AgentClient {
  let name: String = "codex"
  let conversationVariables: [String] = [
    "CODEX_THREAD_ID", "CODEX_SESSION_ID", "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED", "CODEX_CI",
  ]
  /// It is the first with `--no-daemon`.
  let oldestVersion: [Int]? = [0, 156]

  var folder: String { Environment["CODEX_HOME"] ?? Environment.homeDirectory + "/.codex" }
  var serverFiles: [String] { [folder + "/config.toml"] }

  /// Codex has no events for failures, and none of its hooks waits.
  var hooks: HookSupport? {
    let names = [
      "SessionStart", "UserPromptSubmit", "PermissionRequest", "PostToolUse", "SubagentStop", "Stop", "Interrupt",
      "SessionEnd",
    ]
    let note = "Codex will ask you to trust the hooks when you next open it. They do not run until you do."
    return HookSupport(path: folder + "/hooks.json", events: names.map { Hooks.Event($0) }, note: note) { event in
      // Only Codex numbers its turns.
      event["turn_id"].isNull ? nil : HookBehavior()
    }
  }

  func entry(for server: ServerCommand) -> any ServerEntry {
    // A hook gets all of Codex's variables, so the server needs those that choose the data folder too.
    let given = server.variables
    let folders = given["TRANSIT_HOME"] == nil ? Places.folderVariables.filter { given[$0] == nil } : []
    return TOMLEntry(
      value: server.entry + ["env_vars": JSON(ServerCommand.sessionVariables + ["TRANSIT_CLAIM"] + folders)])
  }

  func rules(allowing tools: [String]) -> (path: String, rules: any Setting)? {
    (serverFiles[0], CodexRules(tools: tools))
  }

  func startCommand(prompt: String, resuming conversation: UUID?) -> [String]? {
    let passed = JSON(Places.folderVariables + ["TRANSIT_CLAIM"] + ServerCommand.sessionVariables)
    let server = ["command=\(ServerCommand.thisProgram.json.text)", #"args=["mcp"]"#, "env_vars=\(passed.text)"]
    // Codex's shared server would run the agent with another session's variables.
    let options = ["--no-daemon"] + server.flatMap { ["-c", "mcp_servers.transit." + $0] }
    return [name] + (conversation == nil ? [] : ["resume"]) + options + [conversation?.text, prompt].compactMap { $0 }
  }

  /// Version 0.163 is the first that was measured to allow five minutes. Early ones allowed one.
  func longestWait(as mcpName: String, version: [Int]) -> Int? {
    mcpName == "codex-mcp-client" && !version.lexicographicallyPrecedes([0, 163]) ? 285 : nil
  }

  /// Its background server runs the hooks and tools of all its sessions with the variables of the first.
  func sharesEnvironment(as commandLine: String) -> Bool { commandLine.contains("codex app-server ") }
}

/// The table that lets Codex use some of Transit's tools without asking.
private struct CodexRules: Setting {
  private static let path: [String] = TOMLEntry.path + ["tools"]
  private static let header: String = "[mcp_servers.transit.tools] # Written by `transit setup --allow`."
  private static let approval: JSON = ["approval_mode": "approve"]

  let tools: [String]

  var emptyFile: String { "" }
  var snippet: String { ([Self.header] + Self.lines(allowing: tools)).joined(separator: "\n") }

  /// A tool that already has a setting keeps it.
  func added(to text: String) throws -> String {
    let document = try TOMLDocument(text)
    let present = document.statements.filter { $0.path.starts(with: Self.path) }.map {
      $0.path.dropFirst(Self.path.count)
    }
    let lines = Self.lines(allowing: tools.filter { tool in !present.contains { $0.first == tool } })
    guard !lines.isEmpty else { return text }
    if Self.hasOwnTable(document) { return document.inserting(lines, in: Self.path) }
    guard document.statements.contains(where: { $0.table == TOMLEntry.path }) else {
      throw FormatError("it has no table for Transit's server")
    }
    guard !document.statements.contains(where: { $0.path.starts(with: Self.path) && $0.table.count <= Self.path.count })
    else { throw FormatError("it has your own settings for Transit's tools") }
    return document.appending(table: ([Self.header] + lines).joined(separator: "\n"))
  }

  func removed(from text: String) throws -> String {
    var document = try TOMLDocument(text)
    guard Self.hasOwnTable(document) else { return text }
    document.remove { $0.table == Self.path && $0.value == Self.approval && tools.contains($0.key.joined()) }
    if !document.statements.contains(where: { $0.table == Self.path && $0.kind == .pair }) {
      document.remove { $0.table == Self.path }
    }
    return document.text
  }

  private static func hasOwnTable(_ document: TOMLDocument) -> Bool {
    document.statements.contains { $0.text.trimmed == header }
  }

  private static func lines(allowing tools: [String]) -> [String] {
    TOMLDocument.lines(of: JSONObject(tools.map { ($0, approval) }))
  }
}
