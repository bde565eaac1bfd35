import JSONKit
import TestSupport
import Testing

struct SetupTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.shell("mkdir -p .claude .codex .cursor .config/opencode").succeeded()
  }

  @Test func itShowsFirstWritesWhenToldAndCanBeUndone() throws {
    let clients = ["claude", "codex", "cursor", "gemini", "vscode", "copilot", "opencode"]
    func files() throws -> String { try box.shell("find . -type f -not -path './home/*' | sort").text }
    #expect(try box.transit("setup").contains("cursor: would add to \(box.root)/.cursor/mcp.json"))
    #expect(try files() == "")
    try box.run(["setup", "--write"] + clients).succeeded()
    let expected: JSON = ["command": "transit", "args": ["mcp"], "env": ["TRANSIT_HOME": .string(box.home)]]
    #expect(try JSON(parsing: box.text(of: ".claude.json")) == ["mcpServers": ["transit": expected]])
    #expect(
      try JSON(parsing: box.text(of: ".config/opencode/opencode.json"))["mcp"]["transit"]["command"] == [
        "transit", "mcp",
      ])
    #expect(try box.text(of: ".agents/skills/transit/SKILL.md").hasPrefix("---\nname: transit\n"))
    #expect(
      try box.run(["setup", "--write", "--json"] + clients).json["steps"].array?.allSatisfy { $0["action"] == "keep" }
        == true)
    try box.transit("setup", "codex", "--remove")
    #expect(try files().contains(".agents/skills"))
    try box.transit("setup", "--remove")
    #expect(try files() == "")
  }

  @Test(arguments: [
    (
      "cursor", ".cursor/mcp.json", "\u{FEFF}{\r\n\t\"n\": 1.0,\r\n\t\"mcpServers\": {\r\n\t\t\"other\": {}\r\n\t}\r\n}"
    ),
    ("cursor", ".cursor/mcp.json", "{\n  \"mcpServers\": {}\n}\n"),
    ("cursor", ".cursor/mcp.json", #"{"theme": "\u00e9"}"#),
    ("opencode", ".config/opencode/opencode.json", #"{"mcp": {"servers": {"other": {}}}}"#),
    (
      "codex", ".codex/config.toml",
      "# Mine\nnote = '''\n[mcp_servers.transit]\n'''\n\n[mcp_servers.other]\ncommand = \"x\"\n"
    ),
    ("claude", ".claude/settings.json", #"{"permissions": {"allow": [], "deny": []}, "hooks": {"Stop": []}}"#),
    (
      "claude", ".claude/settings.json",
      """
      {
        "permissions": {"allow": [
          "mcp__transit__query_tasks"
        ]},
        "hooks": {
          "Stop": [{"hooks": [{"type": "command", "command": "make; transit hook"}]}],
          "PostToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "transit hook"}]}]
        }
      }
      """
    ),
    ("codex", ".codex/hooks.json", #"{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}}"#),
  ]) func allElseInAFileStays(client: String, path: String, text: String) throws {
    try box.shell("chmod 640 $1", box.write(path, text)).succeeded()
    try box.transit("setup", client, "--write", "--allow")
    #expect(try box.text(of: path).contains("TRANSIT_HOME"))
    #expect(try box.shell("stat -c %a $1", path).text == "640\n")
    try box.transit("setup", client, "--remove")
    #expect(try box.text(of: path) == text)
  }

  @Test(arguments: [
    ("opencode", ".config/opencode/opencode.jsonc", "{ // Mine\n}"),
    ("cursor", ".cursor/mcp.json", #"{"mcpServers": []}"#),
    ("cursor", ".cursor/mcp.json", #"{"mcpServers": {}, "mcpServers": {}}"#),
    ("codex", ".codex/config.toml", "mcp_servers = {}"),
    ("codex", ".codex/config.toml", "a = [1,"),
    ("claude", ".claude/settings.json", #"{"hooks": {"Stop": {}}}"#),
  ]) func whatCannotBeMergedIsPrintedToPaste(client: String, path: String, text: String) throws {
    try box.write(path, text)
    let said = try box.transit("setup", client, "--write")
    #expect(said.contains("Merge this into it by hand"))
    #expect(said.contains("TRANSIT_HOME"))
    #expect(try box.text(of: path) == text)
  }

  @Test func hooksAndRulesAreShownFirstAndRespondIsNeverAllowed() throws {
    let shown = try box.transit("setup", "claude", "codex")
    #expect(shown.contains("claude hooks: would add to \(box.root)/.claude/settings.json"))
    #expect(shown.contains(#""asyncRewake":true"#) && shown.contains("Codex will ask you to trust"))
    #expect(shown.contains(#""mcp__transit__claim_task""#) && shown.contains("claim_task = { approval_mode"))

    try box.transit("setup", "claude", "codex", "--write", "--no-hooks")
    #expect(try box.shell("ls .claude .codex").text == ".claude:\nskills\n\n.codex:\nconfig.toml\n")
    try box.transit("setup", "claude", "codex", "--write")
    #expect(try settings(".claude/settings.json").object?.keys == ["hooks"])
    #expect(try settings(".claude/settings.json")["hooks"].object?.keys.count == 9)
    #expect(try settings(".codex/hooks.json")["hooks"].object?.keys.count == 8)
    #expect(try !box.text(of: ".codex/config.toml").contains("approv"))

    try box.transit("setup", "claude", "codex", "--write", "--allow")
    #expect(try settings(".claude/settings.json")["permissions"]["allow"].array?.count == 13)
    #expect(try box.text(of: ".codex/config.toml").ranges(of: #""approve""#).count == 13)
    #expect(try box.shell("grep respond .claude/settings.json .codex/config.toml").text == "")
    let again = try box.json("setup", "claude", "codex", "--write", "--allow")
    #expect(["steps", "hooks", "rules"].flatMap { again[$0].array ?? [] }.allSatisfy { $0["action"] == "keep" })
  }

  @Test func aHookReachesTheDataFolderOfTheServersEntry() throws {
    let home = box.root + "/Pat's tasks"
    try box.transit("setup", "claude", "--write", with: ["TRANSIT_HOME": home])
    try box.transit("setup", "claude", "--write")
    let groups = try settings(".claude/settings.json")["hooks"]["Stop"].array
    let command = try #require(groups?.first?["hooks"].array?.first?["command"].string)
    #expect(groups?.count == 1)
    #expect(try box.shell("transit() { echo \"$1 $TRANSIT_HOME\"; }; " + command).text == "hook \(home)\n")
    try box.transit("setup", "claude", "--remove")
    #expect(try box.shell("ls .claude/settings.json .claude.json").text == "")
  }

  @Test(arguments: [
    ("claude", ".claude.json", #"{"mcpServers":{"transit":{"command":"ssh","args":["desk","transit","mcp"]}}}"#),
    ("cursor", ".cursor/mcp.json", #"{"mcpServers":{"transit":{"command":"transit","args":["mcp"],"env":{"A":"b"}}}}"#),
    ("codex", ".codex/config.toml", "[mcp_servers.transit]\ncommand = 'ssh'\nargs = ['desk', 'transit', 'mcp']\n"),
    (
      "codex", ".codex/config.toml",
      "[mcp_servers.transit]\ncommand = 'ssh'\n\n[mcp_servers.transit.tools.claim_task]\napproval_mode = 'prompt'\n"
    ),
  ]) func theUsersOwnEntryStays(client: String, path: String, text: String) throws {
    try box.write(path, text)
    try box.transit("setup", client, "--write", "--allow")
    #expect(try box.shell("grep -rl 'transit hook' .claude .codex").text == "")
    #expect(try box.transit("setup", client, "--remove").contains("you wrote or changed its entry for Transit"))
    #expect(try box.text(of: path) == text)
  }

  @Test(arguments: [
    "[projects.\"/home/pat/c#/app\"] # Mine\ntrust_level = \"trusted\"\n", "# Mine\n[[skills.config]]\npath = 'a'\n",
    "[mcp_servers.\"transit.old\"]\ncommand = 'x'\n",
    "[mcp_servers.'tran sit']\r\nargs = [\r\n  ['a'], # \"\"\"\r\n]\r\n",
  ]) func aTableAfterTheEntryStays(table: String) throws {
    try box.write(".codex/config.toml", "model = \"x\"\n")
    try box.transit("setup", "codex", "--write", "--allow")
    let approval = "\n[mcp_servers.transit.tools.respond]\napproval_mode = \"approve\"\n"
    try box.write(".codex/config.toml", box.text(of: ".codex/config.toml") + "\n" + table + approval)
    try box.transit("setup", "codex", "--remove")
    #expect(try box.text(of: ".codex/config.toml") == "model = \"x\"\n\n" + table)
  }

  @Test func linksAndNeighbouringFilesStay() throws {
    let links = """
      mkdir -p dotfiles/skill .agents/skills .gemini && echo {} > dotfiles/mcp.json && echo draft > dotfiles/mcp.json.new
      ln -s ../dotfiles/mcp.json .cursor/mcp.json && ln -s ../../dotfiles/skill .agents/skills/transit
      ln -s nowhere .gemini/settings.json
      """
    try box.shell(links).succeeded()
    func listing() throws -> String {
      try box.shell("find dotfiles .cursor .agents .gemini -printf '%p %y\\n' | sort; cat dotfiles/mcp*").text
    }
    let before = try listing()
    #expect(try box.transit("setup", "cursor", "gemini", "--write").contains("a link to a missing file"))
    #expect(try box.text(of: "dotfiles/mcp.json").contains("transit"))
    try box.transit("setup", "cursor", "gemini", "--remove")
    #expect(try listing() == before)
  }

  @Test func eachClientsOwnFolderIsUsed() throws {
    func paths(_ client: String, with variables: [String: String] = [:]) throws -> [String] {
      let steps = try box.run(["setup", client, "--json"], with: variables).json["steps"].array ?? []
      return steps.filter { $0["subject"].string == client }.compactMap { $0["path"].string }
    }
    let other = box.root + "/other"
    #expect(try paths("gemini", with: ["GEMINI_CLI_HOME": other]) == [other + "/.gemini/settings.json"])
    #expect(try paths("copilot", with: ["COPILOT_HOME": other]) == [other + "/mcp-config.json"])
    let remote = box.root + "/.vscode-server/data/User/mcp.json"
    try box.shell("mkdir .vscode-server").succeeded()
    #expect(try paths("vscode") == [remote])
    try box.shell("mkdir -p .config/Code/User").succeeded()
    #expect(try paths("vscode") == [box.root + "/.config/Code/User/mcp.json", remote])
  }

  @Test func anEarlierReleasesEntryLearnsToPassTheSSHAgentOn() throws {
    let table = "[mcp_servers.transit]\ncommand = \"transit\"\nargs = [\"mcp\"]\nenv = { TRANSIT_HOME = \"/tasks\" }\n"
    try box.write(".codex/config.toml", table + "\n[tui]\n")
    try box.shell("mkdir .gemini").succeeded()
    try box.write(".gemini/settings.json", #"{"mcpServers": {"transit":{"command":"transit","args":["mcp"]}}}"#)
    try box.transit("setup", "codex", "gemini", "--write")
    let passed = #"env_vars = ["SSH_AUTH_SOCK", "TMUX", "TMUX_PANE", "TRANSIT_CLAIM"]"#
    #expect(try box.text(of: ".codex/config.toml") == table + passed + "\n\n[tui]\n")
    #expect(
      try settings(".gemini/settings.json")["mcpServers"]["transit"]["env"]["SSH_AUTH_SOCK"] == "${SSH_AUTH_SOCK}")
  }

  private func settings(_ path: String) throws -> JSON { try JSON(parsing: box.text(of: path)) }
}
