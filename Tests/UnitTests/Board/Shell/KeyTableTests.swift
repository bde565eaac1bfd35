import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

/// Key tables and the keymap.
struct KeyTableTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Launch", description: "First words", metadata: ["git.branch": "old"])
  }

  @Test func anUnavailableActionSaysWhyAndHasNoHint() throws {
    var board = BoardDriver(box)
    for (action, key, reason) in [
      ("undo", "u", "Nothing to undo."), ("next-handoff", "!", "Nothing needs you."),
      ("sync", "r", "No remote is set. Set one in Settings (,)."),
    ] {
      board.perform(action)
      #expect(board.messageRow.hasSuffix(" › \(reason) "))
      #expect(!board.hints.contains(" \(key) "))
    }
    #expect(board.effects.isEmpty)
  }

  @Test(arguments: [50, 80, 120]) func hintsStayInPlace(width: Int) throws {
    try box.seed("Retry", .readyForReview)
    var board = BoardDriver(box, width: width)
    for action in ["column-1", "move-right", "column-3", "column-4", "mark", "clear", "undo"] {
      board.perform(action)
      #expect(board.hints.hasPrefix(" n add  enter open  H/L move ") && board.hints.hasSuffix("? help  q quit "))
    }
  }

  @Test func everyScreenWithoutATextFieldHasHelp() {
    for section in KeySection.all where !section.takesText && ![.global, .help].contains(section.scope) {
      #expect(section.actions.contains(.help), "\(section.title)")
    }
  }

  @Test func theBoardsHelpFitsOneScreenAndCanBeSearched() throws {
    var board = BoardDriver(box, width: 120, height: 36)
    board.perform("help")
    try board.see("Move around", "Symbols", "needs you", "quit at once")
    for row in BoardView.columnKeys.section.rows { try board.see(row.meaning) }
    #expect(!board.hints.contains("scroll"))
    board.perform("search")
    board.type("archive")
    try board.see("Settings", "archive the project")
    try board.seeNo("Move around")
    board.perform("clear-search", "back")
    #expect(board.front == .board)
  }

  @Test(arguments: ["q", "q!", "wq", "x", "qa"], [[], ["settings"], ["open"], ["help"], ["filter"]])
  func quittingAsInVimQuits(command: String, opening: [String]) throws {
    var board = BoardDriver(box)
    for action in opening + ["palette"] { board.perform(action) }
    board.type(command)
    board.press(.enter)
    #expect(board.app.isQuitting)
    #expect(try box.task(1).changes.count == 1)
  }

  @Test func scrollingAsInVimScrolls() throws {
    for index in 1...60 { try box.seed("Task \(index)") }
    var board = BoardDriver(box, height: 26)
    board.perform("table")
    for (key, position) in [("d", 11), ("f", 31), ("u", 21), ("b", 1)] as [(Character, Int)] {
      board.press(.control(key))
      try board.see(" \(position) of 61")
    }
  }

  @Test func aKeymapIsAValueThatTakesKeysFromTheirOwners() {
    let keymap = Keymap(["add": ["c", "N"]], among: KeySection.all)
    #expect(keymap.action(for: "c", in: BoardView.columnKeys.section) == .add)
    #expect(keymap.action(for: "n", in: BoardView.columnKeys.section) == nil)
    #expect(keymap.keys(for: .comment).isEmpty)
    #expect(keymap.action(for: "c", in: FilterPanel.table.section)?.name == "clear-ticks")
  }

  @Test func noKeyHasTwoActionsInOneView() {
    for section in KeySection.all {
      let keys = (section.actions + (section.scope == .global ? [] : GlobalKeys.table.section.actions)).flatMap(
        \.defaultKeys)
      #expect(keys.count == Set(keys).count, "\(section.title)")
    }
  }
}
