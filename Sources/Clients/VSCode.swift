import JSONKit
import SystemKit

struct VSCode: AgentClient {
  let name: String = "vscode"

  var folder: String { (Environment["XDG_CONFIG_HOME"] ?? Environment.homeDirectory + "/.config") + "/Code/User" }
  var isInstalled: Bool {
    [folder, remoteFolder].contains(where: FileSystem.exists) || Environment.program(named: "code") != nil
  }

  /// There is one more file for windows that reach this machine over ssh or WSL. That is the only one if VS Code has never
  /// run here itself.
  var serverFiles: [String] {
    guard FileSystem.exists(remoteFolder) else { return [folder + "/mcp.json"] }
    return (FileSystem.exists(folder) ? [folder + "/mcp.json"] : []) + [remoteFolder + "/data/User/mcp.json"]
  }

  private var remoteFolder: String { Environment.homeDirectory + "/.vscode-server" }

  func entry(for server: ServerCommand) -> any ServerEntry {
    JSONEntry(places: [["servers"]], value: ["type": "stdio"] + server.entry)
  }
}
