import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

/// Undo and redo on the board.
struct BoardUndoTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Old retry fix", .done, hoursAgo: 24 * 10)
    try box.seed("Old dashboard", .abandoned, hoursAgo: 24 * 400)
    try box.seed("Backoff", .spec, description: "RETRY thrice")
    try box.seed("Logo")
  }

  @Test func undoAndRedoStopAtSomeoneElsesChange() throws {
    let before = try box.task(3).summary
    var board = BoardDriver(box)
    board.perform("column-3", "move-right", "move-right", "edit")
    board.type("!")
    board.perform("submit")
    #expect(board.selected?.name == "Backoff!")
    #expect(board.selected?.status == .done)
    board.perform("undo", "undo", "undo", "undo")
    try board.see("Nothing to undo")
    #expect(try box.task(3).summary == before)
    board.perform("redo")
    #expect(board.selected?.status == .inProgress)
    try board.elsewhere { try $0.edit(3, TaskEdit(status: .readyForReview)) }
    board.perform("undo")
    try board.see("Cannot undo: builder has already claimed T-3. Press X to take it back.")
    #expect(try box.task(3).summary.status == .readyForReview)
    #expect(board.app.context.features.history.undoable.isEmpty)
  }

  @Test func anUndoIntoAnArchivedProjectIsRefusedWithTheBoardsWayOut() throws {
    try box.seed("Parse", .done, project: "Rune")
    var board = BoardDriver(box)
    board.perform("edit", "next-field")
    board.type("r")
    board.perform("submit")
    try board.elsewhere { try $0.workspace.projects.update(.name("Orbit"), ProjectEdit(isArchived: true), by: me) }
    board.perform("undo")
    try board.see("Logo", "The project \"Orbit\" is archived. Bring it back in Settings (,).")
  }
}
