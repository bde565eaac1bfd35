import SystemKit

struct Cursor: AgentClient {
  let name: String = "cursor"

  var folder: String { Environment.homeDirectory + "/.cursor" }
  var serverFiles: [String] { [folder + "/mcp.json"] }

  func entry(for server: ServerCommand) -> any ServerEntry {
    JSONEntry(places: [["mcpServers"]], value: server.entry)
  }
}
