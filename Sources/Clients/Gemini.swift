import SystemKit

struct Gemini: AgentClient {
  let name: String = "gemini"

  var folder: String { (Environment["GEMINI_CLI_HOME"] ?? Environment.homeDirectory) + "/.gemini" }
  var serverFiles: [String] { [folder + "/settings.json"] }

  func entry(for server: ServerCommand) -> any ServerEntry {
    JSONEntry(places: [["mcpServers"]], value: server.askingForSession.entry)
  }

  func longestWait(as mcpName: String, version: [Int]) -> Int? { mcpName == "gemini-cli-mcp-client" ? 585 : nil }
}
