import JSONKit
import SystemKit

struct OpenCode: AgentClient {
  let name: String = "opencode"

  var folder: String { (Environment["XDG_CONFIG_HOME"] ?? Environment.homeDirectory + "/.config") + "/opencode" }
  var serverFiles: [String] {
    [folder + (FileSystem.exists(folder + "/opencode.jsonc") ? "/opencode.jsonc" : "/opencode.json")]
  }

  func entry(for server: ServerCommand) -> any ServerEntry {
    var value: JSONObject = ["type": "local", "command": [.string(server.program), "mcp"]]
    value["environment"] = server.entry["env"]
    return JSONEntry(places: [["mcp", "servers"], ["mcp"]], value: value)
  }
}
