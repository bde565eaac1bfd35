import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

struct AddFormTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Launch")
    try box.seed("Parse", .readyForReview, project: "Rune", metadata: ["milestone": "V2", "labels": "UI"])
  }

  @Test func theAddPopupCoversAtMostHalfOfASmallScreen() throws {
    var board = BoardDriver(box, width: 80, height: 24)
    board.perform("add")
    try board.see("Name", "● Orbit ▾", " docs ", "Description", "esc Cancel")
    try board.seeNo("Priority", "Milestone")
    let canvas = board.app.draw()
    let covered = (0..<80 * 24).count { canvas.targets(at: Point(x: $0 % 80, y: $0 / 80)).contains(.panel) }
    #expect((1...80 * 24 / 2).contains(covered))
  }

  @Test func theOtherFieldsAppearOnRequestAndAreNoChange() throws {
    var board = BoardDriver(box, width: 80, height: 24)
    board.perform("add", "more-fields")
    try board.see("Priority", "Milestone", "Labels", "Due")
    board.perform("cancel")
    #expect(board.front == .board)
  }

  @Test func theProjectListOpensAndItsKeysLeaveTheFormOpen() throws {
    var board = BoardDriver(box)
    board.perform("add")
    board.type("Tidy")
    board.perform("next-field")
    board.press(.down)
    try board.see("▸ ● Rune")
    board.press(.escape)
    try board.see("● Orbit ▾")
    board.press(.down, .enter)
    try board.see("● Rune ▾")
    try board.click("● Rune ▾")
    try board.click("│  ● Orbit", offset: 5)
    try board.see("● Orbit ▾")
    try board.seeNo("▸ ●")
    board.perform("submit")
    #expect(try box.workspace.tasks.detail(.number(3)).project.name == "Orbit")
  }

  @Test func aTaskIsSavedAndQueuedInOneStep() throws {
    var board = BoardDriver(box)
    board.perform("add", "save-and-queue")
    board.type("Plain")
    board.perform("submit", "add")
    board.type("Queued")
    board.perform("save-and-queue")
    #expect(try box.task(3).summary.work.queue == nil)
    #expect(try box.task(4).summary.work.queue != nil)
  }

  @Test(arguments: [["inbox"], ["next-handoff", "open"], ["inbox", "diff"]])
  func theAddPopupReturnsToWhereItOpened(path: [String]) throws {
    var board = BoardDriver(box)
    for action in path { board.perform(action) }
    let front = board.front
    let selected = board.selected
    board.perform(front == .diff ? "add-from-diff" : "add")
    board.type("Follow up")
    board.perform("submit")
    #expect(board.front == front)
    #expect(board.selected == selected)
    #expect(try box.workspace.tasks.detail(.number(3)).project.name == "Rune")
  }

  @Test func aNewTaskInheritsFromTheSearch() throws {
    var board = BoardDriver(box)
    board.perform("search")
    board.type("milestone:v2 label:ui type:feature,bug -priority:low")
    board.press(.enter)
    board.perform("add")
    try board.see("● Rune ▾", "With milestone V2 · labels UI")
    board.type("Lex")
    board.perform("submit")
    #expect(board.selected?.name == "Lex")
    #expect(try box.task(3).metadata == ["milestone": "V2", "labels": "UI"])
  }

  @Test(arguments: ["add", "edit"]) func formsAgreeOnTheirOrderAndTheirKeys(action: String) throws {
    var board = BoardDriver(box)
    board.perform("column-1", action)
    let labels = ["Name ", "Project ", "Type ", "Description "]
    let rows = labels.compactMap { label in board.lines.firstIndex { $0.contains("│  " + label) } }
    #expect(rows.count == labels.count && rows == rows.sorted())
    try board.see("enter Save", "enter save")
    board.perform("next-field", "next-field", "next-field")
    try board.see("C-s Save", "C-s save")
  }
}
