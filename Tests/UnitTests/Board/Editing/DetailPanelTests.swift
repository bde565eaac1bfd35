import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

/// The panel that shows one task.
struct DetailPanelTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Launch", description: "First words", metadata: ["git.branch": "old"])
  }

  @Test func theDetailPanelAbandonsAndRestores() throws {
    try box.edit(1, TaskEdit(status: .spec, comment: "Over to you"))
    var board = BoardDriver(box)
    try board.see("✎ 1")
    board.perform("open")
    try board.see(
      "T-1", "● Orbit ·  feature  · Spec", "First words", "Created", "old", "Idea → Spec",
      "builder (agent)", "Over to you")
    board.perform("abandon")
    try board.see("Abandoned from: Spec", "x Restore")
    board.perform("undo")
    try board.seeNo("x Restore")
    board.perform("redo", "abandon", "comment")
    board.type("Back again")
    board.perform("save")
    try board.see("Abandoned → Idea", "▎ Back again")
    #expect(try box.task(1).comments.map(\.author) == [agent.author, box.workspace.actor().author])

    board.send(.resized(Rect(width: 50, height: 12)))
    board.perform("top")
    try board.see("First words")
    try board.seeNo("Back again")
    board.perform("bottom")
    try board.see("Back again")
  }

  @Test func theDetailIsLaidOutOnce() throws {
    // The rows keep the same storage until something makes the pane lay them out again.
    func storage(_ board: BoardDriver) -> UnsafePointer<Line>? {
      (board.app.stack.front.view as? DetailPanel)?.pane.rows.withUnsafeBufferPointer(\.baseAddress)
    }
    try box.edit(1, TaskEdit(description: String(repeating: "A line of text.\n", count: 200)))
    var board = BoardDriver(box)
    board.perform("open")
    let opened = board
    board.perform("down", "down", "page-down")
    try board.elsewhere { try $0.seed("Another task") }
    #expect(board.screen != opened.screen)
    #expect(storage(board) != nil)
    #expect(storage(board) == storage(opened))
    board.send(.resized(Rect(width: 60, height: 40)))
    #expect(storage(board) != storage(opened))
  }
}
