import JSONKit
import TestSupport
import Testing

struct SetupTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.shell("mkdir -p .codex .cursor .config/opencode").succeeded()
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
  ]) func allElseInAFileStays(client: String, path: String, text: String) throws {
    try box.shell("chmod 640 $1", box.write(path, text)).succeeded()
    try box.transit("setup", client, "--write")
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
  ]) func whatCannotBeMergedIsPrintedToPaste(client: String, path: String, text: String) throws {
    try box.write(path, text)
    let said = try box.transit("setup", client, "--write")
    #expect(said.contains("Merge this into it by hand"))
    #expect(said.contains("TRANSIT_HOME"))
    #expect(try box.text(of: path) == text)
  }
}
