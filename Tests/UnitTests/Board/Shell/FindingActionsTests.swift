import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

/// Nothing has to be memorised.
struct FindingActionsTests {
  private static let phrases: [(String, String)] = [
    ("delete", "delete"), ("remove", "delete"), ("delete this task", "delete"), ("trash", "delete"), ("rename", "edit"),
    ("due date", "edit"), ("tag", "edit"), ("new", "add"), ("new task", "add"), ("create a card", "add"),
    ("new project", "new-project"), ("add project", "new-project"), ("rename project", "projects"),
    ("delete project", "projects"), ("theme", "theme"), ("dark mode", "theme"), ("colours", "theme"), ("done", "done"),
    ("finish", "done"), ("mark as done", "done"), ("close", "done"), ("cancel", "abandon"), ("move", "status"),
    ("note", "comment"), ("edit comment", "edit-comment"), ("delete comment", "delete-comment"),
    ("urgent", "raise-priority"),
    ("copy", "copy-id"), ("find", "search"), ("filter", "filter"), ("list", "table"), ("history", "log"),
    ("stats", "report"), ("undelete", "deleted"), ("preferences", "settings"), ("shortcuts", "help"),
    ("backup", "remote"),
    ("restore", "deleted"), ("move to project", "edit"), ("import", "transfer"), ("undo", "undo"), ("exit", "quit"),
    ("select all", "mark-all"),
  ]

  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    for name in ["Paint the door", "Order keys"] { try box.seed(name) }
  }

  private func first(on board: BoardDriver) -> PaletteEntry? {
    (board.app.stack.front.view as? ActionPalette)?.list.selected
  }

  @Test(arguments: ["", ",", "w", "?"]) func everydayWordsFindTheirActionFromAnyScreen(key: String) {
    var board = BoardDriver(box, hasAgents: false)
    board.type(key)
    for (words, name) in Self.phrases where key != "," || (name != "delete" && words != "add project") {
      board.type(":" + words)
      #expect(first(on: board)?.name == name, "\(words)")
      board.press(.escape)
    }
  }

  @Test(arguments: ["1", "T-1", "paint"]) func aTaskIsFoundByItsNumberOrName(words: String) throws {
    var board = BoardDriver(box)
    board.type(":" + words)
    board.press(.enter)
    #expect(board.front == .detail && board.selected?.number == 1)
  }

  @Test func anActionOfTheBoardRunsFromAnotherScreen() {
    var board = BoardDriver(box)
    board.type(",:list")
    board.press(.enter)
    #expect(board.front == .table)
  }

  @Test func helpStartsWithWhatANewcomerNeeds() throws {
    var board = BoardDriver(box, width: 80, height: 24)
    board.perform("help")
    try board.see("add a task", "move the task", "filter by", "search", "undo")
  }

  @Test func aNewNameInTheProjectFieldMakesThatProject() throws {
    var board = BoardDriver(box)
    board.press("n", "x", .tab)
    board.type("Work")
    try board.see("+ Work  new project")
    board.press(.enter)
    #expect(try box.workspace.tasks.detail(.number(3)).project.name == "Work")
    board.press("n", "y", .tab, "o", "r", .enter)
    #expect(try box.workspace.tasks.detail(.number(4)).project.name == "Orbit")
  }

  @Test func columnsStayWhereTheyAreAndUrgentCardsComeFirst() throws {
    try box.workspace.tasks.update(.number(1), TaskEdit(plan: PlanEdit(priority: .urgent)), by: me)
    var board = BoardDriver(box)
    #expect(board.selected?.number == 1)
    func places() -> [Int?] { Column.allCases.map { board.app.draw().area(of: .column($0))?.x } }
    let before = places()
    board.press("L", "L", "D")
    #expect(try places() == before && box.task(1).summary.status == .done)
    try BoardDriver(box, width: 50, height: 20).see("Idea 1", "Plan 0", "Spec 0", "Active 0", "Done 1")
  }

  @Test func theAgentMenuOffersWhatFitsTheTask() throws {
    var board = BoardDriver(box)
    #expect(board.hints.contains(". agent") && !board.hints.contains("queue"))
    board.perform("agent-menu")
    try board.see("start an agent now", "queue for agents")
    try board.seeNo("pane")
    board.press("A")
    #expect(try box.task(2).summary.work.queue != nil)
  }
}
