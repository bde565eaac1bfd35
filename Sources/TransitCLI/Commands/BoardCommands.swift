import JSONKit
import SystemKit
import TransitCore
import TransitStore
import TransitWorkspace

extension Command {
  static let boardCommands: [Command] = [
    Command(
      "", "Open the board", options: [Option("version", help: "print the version")],
      examples: ["", "--home ~/work-board"]
    ) { call in
      guard call.has("version") else { return try call.frontEnds.board(call.workspace) }
      try call.answer(["version": .string(transitVersion)], "transit \(transitVersion)")
    },
    Command("demo", "Open the board on sample data in a throwaway folder", examples: ["demo"]) { call in
      try FileSystem.withTemporaryDirectory(named: "transit-demo") { folder in
        let workspace = Workspace(store: Store(places: Places(home: folder)), pushesInBackground: true)
        try DemoData.fill(workspace)
        try call.frontEnds.board(workspace)
      }
    },
  ]
}
