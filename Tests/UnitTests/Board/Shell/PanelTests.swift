import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

struct PanelTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Launch", description: "First words", metadata: ["git.branch": "old"])
  }

  @Test func theFilterAppliesLiveAndEndsWithTheProcess() throws {
    try box.seed("Parse", project: "Rune", type: .bug)
    try box.seed("Dock", project: "Harbor")
    var board = BoardDriver(box)
    board.press("f", " ")
    try board.see("Filter (1)", "Dock")
    try board.seeNo("Launch")
    board.press("j", "j", " ", .enter)
    try board.see("Filter (2)", "Dock", "Parse")
    try board.seeNo("Launch", "Clear")
    try BoardDriver(box).see("Launch", "Parse", "Dock")
    board.press("f", "c")
    try board.click("[ ] bug")
    try board.see("Parse")
    try board.seeNo("Dock")
    board.press("g", " ", .escape)
    try board.see("No tasks match the filter")
  }

  @Test func theDetailPanelAbandonsAndRestores() throws {
    try box.edit(1, TaskEdit(status: .spec, comment: "Over to you"))
    var board = BoardDriver(box)
    try board.see("✎ 1")
    board.press(.enter)
    try board.see(
      "T-1", "● Orbit · feature · Spec", "First words", "Created", "Metadata", "git.branch", "Idea → Spec",
      "builder (agent)", "Over to you")
    board.press("x")
    try board.see("Abandoned from: Spec", "x Restore")
    board.press("u")
    try board.seeNo("x Restore")
    board.press(.control("r"), "x", "c")
    board.type("Back again")
    board.press(.control("s"))
    try board.see("Abandoned → Idea", "▎ Back again")
    #expect(try box.task(1).comments.map(\.author) == [agent, box.workspace.user])

    board.send(.resized(Rect(width: 50, height: 12)))
    board.press("g")
    try board.see("First words")
    try board.seeNo("Back again")
    board.press("G")
    try board.see("Back again")
  }

  /// The lines are the very same array until something gives cause to lay them out again.
  @Test func theDetailIsLaidOutOnce() throws {
    func storage(_ board: BoardDriver) -> UnsafePointer<Line>? {
      (board.app.stack.front.view as? DetailPanel)?.pane.rows.withUnsafeBufferPointer(\.baseAddress)
    }
    try box.edit(1, TaskEdit(description: String(repeating: "A line of text.\n", count: 200)))
    var board = BoardDriver(box)
    board.press(.enter)
    let opened = board
    board.press("j", "j", .pageDown)
    try board.elsewhere { try $0.seed("Another task") }
    #expect(board.screen != opened.screen)
    #expect(storage(board) != nil)
    #expect(storage(board) == storage(opened))
    board.send(.resized(Rect(width: 60, height: 40)))
    #expect(storage(board) != storage(opened))
  }

  @Test func anUnavailableActionSaysWhyAndHasNoHint() throws {
    var board = BoardDriver(box)
    for (key, reason) in [
      ("u", "Nothing to undo."), ("!", "Nothing needs you."), ("r", "No remote is set. Set one in Settings (,)."),
    ] {
      board.type(key)
      #expect(board.footer.hasPrefix(" › " + reason))
      #expect(!board.footer.contains(" \(key) "))
    }
    #expect(board.effects.isEmpty)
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
