import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

/// Finding old tasks, and taking changes back.
struct MemoryTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Old retry fix", .done, hoursAgo: 24 * 10)
    try box.seed("Old dashboard", .abandoned, hoursAgo: 24 * 400)
    try box.seed("Backoff", .spec, description: "RETRY thrice")
    try box.seed("Logo")
  }

  @Test func searchNarrowsTheBoardAndPointsToOlderTasks() throws {
    var board = BoardDriver(box)
    board.type("/retry")
    try board.see("┃ Backoff", "1 older completed task matches too")
    try board.seeNo("Logo")
    board.press(.control("u"))
    board.type("t-4")
    try board.see("Logo")
    try board.seeNo("Backoff")
    board.type("x")
    try board.see("No tasks match \"t-4x\"")
    board.press(.control("u"))
    board.type("dash")
    try board.see("Only older tasks match \"dash\"")
    board.press(.enter, "v")
    try board.see("‹ Completed", "Old dashboard")
    board.press("q", .escape)
    try board.see("Logo", "Backoff")
  }

  @Test func theCompletedViewFindsOpensAndRestoresOldTasks() throws {
    var board = BoardDriver(box)
    try board.click("all completed")
    try board.see(
      "‹ Completed", "Old retry fix", "Old dashboard", Zone.utc.day(of: box.task(2).summary.finished).longText)
    board.type("/dash")
    board.press(.enter, .enter)
    try board.see("Abandoned from: Idea")
    board.press("q", "x")
    try board.see("No completed tasks match")
    #expect(try box.task(2).summary.status == .idea)
    board.press("q", "r")
    try board.see("‹ Report", "1 done, 0 abandoned", "▆", "Old retry fix")
  }

  @Test func undoAndRedoStopAtSomeoneElsesChange() throws {
    let before = try box.task(3).summary
    var board = BoardDriver(box)
    board.press("3", "L", "L", "e", "!", .enter)
    #expect(board.selected?.name == "Backoff!")
    #expect(board.selected?.status == .done)
    board.type("uuuu")
    try board.see("Nothing to undo")
    #expect(try box.task(3).summary == before)
    board.press(.control("r"))
    #expect(board.selected?.status == .inProgress)
    try board.elsewhere { try $0.edit(3, TaskEdit(status: .readyForReview)) }
    board.press("u")
    try board.see("builder has changed the status of T-3")
    #expect(try box.task(3).summary.status == .readyForReview)
    #expect(board.app.context.history.undo == nil)
  }

  @Test func anUndoIntoAnArchivedProjectIsRefusedWithTheBoardsWayOut() throws {
    try box.seed("Parse", .done, project: "Rune")
    var board = BoardDriver(box)
    board.press("e", .tab, .tab, .tab, "r", .enter)
    try board.elsewhere { try $0.workspace.projects.update(.name("Orbit"), ProjectEdit(isArchived: true), by: me) }
    board.press("u")
    try board.see("Logo", "The project \"Orbit\" is archived. Bring it back in Settings (,).")
  }

  @Test func anArchivedProjectLeavesTheBoardAndStaysInQueries() throws {
    try box.seed("Parse", project: "Rune")
    var board = BoardDriver(box)
    board.press(",", "x")
    try board.see("archived")
    board.press("q", "n")
    try board.see("▸ ● Rune")
    try board.seeNo("Orbit", "Logo")
    #expect(try box.workspace.tasks.query(TaskSearch(TaskFilter(), project: .name("Orbit"))).count == 4)
    #expect(try box.workspace.projects.list().count == 1)
    #expect(refusal { try box.workspace.projects.active(.name("Orbit")) } == .projectArchived("Orbit"))
    try board.elsewhere { try $0.workspace.projects.update(.name("Orbit"), ProjectEdit(isArchived: false), by: me) }
    try board.see("Logo", "● Orbit")
  }
}
