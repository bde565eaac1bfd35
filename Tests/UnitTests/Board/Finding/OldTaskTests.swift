import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

/// Finding tasks that have left the board, because they are old or their project is archived.
struct OldTaskTests {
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
    board.perform("search")
    board.type("retry")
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
    board.perform("keep-search", "completed")
    try board.see("‹ History", "Old dashboard")
    board.perform("back", "clear")
    try board.see("Logo", "Backoff")
  }

  @Test func theCompletedViewFindsOpensAndRestoresOldTasks() throws {
    var board = BoardDriver(box)
    try board.click("all completed")
    try board.see(
      "‹ History", "Old retry fix", "Old dashboard", Zone.utc.day(of: box.task(2).summary.finished).longText)
    board.perform("search")
    board.type("dash")
    board.perform("keep-search", "open")
    try board.see("Abandoned from: Idea")
    board.perform("back", "abandon")
    try board.see("No completed tasks match")
    #expect(try box.task(2).summary.status == .idea)
    board.perform("back", "report")
    try board.see("‹ History", "1 done, 0 abandoned", "▆", "Old retry fix")
  }

  @Test func anArchivedProjectLeavesTheBoardAndStaysInQueries() throws {
    try box.seed("Parse", project: "Rune")
    var board = BoardDriver(box)
    board.perform("settings", "archive")
    try board.see("archived")
    board.perform("back", "add")
    try board.see("● Rune ▾")
    try board.seeNo("Orbit", "Logo")
    #expect(try box.workspace.tasks.query(TaskSearch(TaskFilter(), project: .name("Orbit"))).count == 4)
    #expect(try box.workspace.projects.list().count == 1)
    #expect(refusal { try box.workspace.projects.active(.name("Orbit")) } == .projectArchived("Orbit"))
    try board.elsewhere { try $0.workspace.projects.update(.name("Orbit"), ProjectEdit(isArchived: false), by: me) }
    board.perform("next-field")
    board.press(.up)
    try board.see("Logo", "▸ ● Orbit")
  }
}
