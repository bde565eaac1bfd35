import JSONKit
import SystemKit
import TerminalKit
import TransitApplication
import TransitDomain

extension Command {
  static var boardCommands: [Command] { [board, demo] }

  static var board: Command {
    Command("", "Open the board", takes: [Global.version.form], examples: ["", "--home ~/work-board"]) { call in
      guard try call[Global.version] else { return try call.frontEnds.board(call.workspace, false) }
      try call.answer(["version": .string(transitVersion)], [Line("transit \(transitVersion)")])
    }
  }

  private static var demo: Command {
    Command("demo", "Open the board on sample data in a throwaway folder", examples: ["demo"]) { call in
      try FileSystem.withTemporaryDirectory(named: "transit-demo") { folder in
        let workspace = Workspace(home: folder)
        try DemoData.fill(workspace, in: folder)
        try call.frontEnds.board(workspace, true)
      }
    }
  }
}
