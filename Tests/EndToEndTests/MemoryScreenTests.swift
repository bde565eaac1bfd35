import JSONKit
import TestSupport
import Testing
import TransitCore

struct MemoryScreenTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Old retry fix", .done, hoursAgo: 24 * 10)
    try box.seed("Old dashboard", .abandoned, hoursAgo: 24 * 400)
    try box.seed("Backoff", .spec, description: "RETRY thrice")
    try box.seed("Logo")
  }

  @Test func searchNarrowsTheBoardAndPointsToOlderTasks() throws {
    let screen = try Terminal.board(box)
    try screen.press("/", "retry")
    try screen.see("┃ Backoff", "1 older completed task matches too")
    try screen.seeNo("Logo")
    try screen.press("C-u", "t-4")
    try screen.wait("the match by ID") { $0.contains("Logo") && !$0.contains("Backoff") }
    try screen.press("x")
    try screen.see("No tasks match \"t-4x\"")
    try screen.press("C-u", "dash")
    try screen.see("Only older tasks match \"dash\"")
    try screen.press("Enter", "v")
    try screen.see("‹ Completed", "Old dashboard")
    try screen.press("q", "Escape")
    try screen.see("Logo", "Backoff")
  }

  @Test func theCompletedViewFindsOpensAndRestoresOldTasks() throws {
    let screen = try Terminal.board(box)
    try screen.click("all completed")
    try screen.see(
      "‹ Completed", "Old retry fix", "Old dashboard", Zone.utc.day(of: box.task(2).summary.finished).longText)
    try screen.press("/", "dash", "Enter", "Enter")
    try screen.see("Abandoned from: Idea")
    try screen.press("q", "x")
    try screen.see("No completed tasks match")
    try screen.press("q", "r")
    try screen.see("‹ Report", "1 done, 0 abandoned", "▆", "Old retry fix")
    try screen.press("q", "q")
    try screen.see("Old dashboard", in: "Idea")
  }

  @Test func undoAndRedoStopAtSomeoneElsesChange() throws {
    let before = try box.task(3).summary
    let screen = try Terminal.board(box)
    try screen.press("3", "L", "L", "e", "!", "Enter")
    try screen.see("Backoff!", in: "Done / Abandoned")
    try screen.press("u", "u", "u", "u")
    try screen.see("Nothing to undo")
    #expect(try box.task(3).summary == before)
    try screen.press("C-r")
    try screen.see("Backoff", in: "In Progress")
    try box.transit("move", "3", "ready-for-review", "--author", "builder")
    try screen.press("u")
    try screen.see("builder has changed the status of T-3")
    #expect(try box.task(3).summary.status == .readyForReview)
  }

  @Test func anArchivedProjectLeavesTheBoardAndStaysInQueries() throws {
    try box.seed("Parse", project: "Rune")
    let screen = try Terminal.board(box)
    try screen.press(",", "x")
    try screen.see("archived")
    try screen.press("q", "n")
    try screen.wait("Rune alone") { $0.contains("▸ ● Rune") && !$0.contains("Orbit") && !$0.contains("Logo") }
    #expect(try box.intent("query-tasks", ["project": "Orbit"]).array?.count == 4)
    #expect(try box.intent("query-projects").array?.count == 1)
    #expect(try box.intent("query-projects", ["includeArchived": true]).array?.first?["archived"] == true)
    try Terminal(box, "transit add -p Orbit; read x").see("\"Orbit\" is archived")
    try box.transit("project", "unarchive", "Orbit")
    try screen.see("Logo", "● Orbit")
  }
}
