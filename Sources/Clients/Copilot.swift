import JSONKit
import SystemKit

struct Copilot: AgentClient {
  let name: String = "copilot"

  var folder: String { Environment["COPILOT_HOME"] ?? Environment.homeDirectory + "/.copilot" }
  var serverFiles: [String] { [folder + "/mcp-config.json"] }

  func entry(for server: ServerCommand) -> any ServerEntry {
    JSONEntry(places: [["mcpServers"]], value: ["type": "local"] + server.askingForSession.entry + ["tools": ["*"]])
  }
}
