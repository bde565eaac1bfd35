import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

struct InboxTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox { noon }
    for name in ["First", "Second", "Third"] {
      try box.seed(name, description: "- [ ] One\n- [ ] [Two](https://example.com/two)")
    }
    for number in 1...2 { try box.handOver(number, note: "Note \(number)", as: "codex") }
  }

  @Test func undoTakesAVerdictBackUntilAnAgentHasActedOnIt() throws {
    var board = BoardDriver(box)
    board.perform("inbox", "approve")
    try board.see("Approved T-1", "┃ Note 2")
    board.perform("undo")
    try board.see("┃ Note 1", "Inbox  2")
    #expect(try box.task(1).summary.work.claim?.agent.name == "codex")
    board.perform("send-back")
    board.type("Again")
    board.perform("submit")
    try board.elsewhere { try $0.takeReply(on: 1, as: "codex") }
    board.perform("undo")
    try board.see("codex has already claimed T-1. To take it back, select it on the board and press X.")
    #expect(try box.task(1).summary.status == .inProgress)
  }

  @Test func aVerdictAppliesOnlyToTheHandoffThatWasShown() throws {
    var board = BoardDriver(box)
    board.perform("inbox")
    try box.respond(.sendBack, 1, text: "No")
    board.perform("approve")
    try board.see("there is nothing to approve")
    board.pass(milliseconds: Footer.errorHoldTime)
    board.perform("back")
    board = BoardDriver(box)
    try board.elsewhere { try $0.handOver(3, as: "codex") }
    board.perform("inbox")
    try board.elsewhere { try $0.respond(.approve, 2) }
    board.perform("approve")
    #expect(try box.task(3).summary.status == .readyForReview)
    board.pass(milliseconds: InboxScreen.verdictDelay)
    board.perform("approve")
    try board.see("Nothing needs you")
  }

  @Test(arguments: [["inbox"], ["column-1", "open"]])
  func aQuestionThatWasJustReplacedNeedsASecondLook(way: [String]) throws {
    try box.ask("Add an index?", choices: ["Yes"], on: 3, as: "claude")
    var board = BoardDriver(box)
    for action in way { board.perform(action) }
    try board.elsewhere { try $0.ask("Drop the table?", choices: ["Yes"], on: 3, as: "claude") }
    board.press("1")
    try board.see("Look again")
    board.pass(milliseconds: InboxScreen.verdictDelay)
    board.press("1")
    try board.see("Answered T-3: Yes")
  }

  @Test func anApprovalThatTheAgentHasHeardCannotBeUndone() throws {
    var board = BoardDriver(box)
    board.perform("inbox", "approve")
    try board.elsewhere { try $0.takeReply(on: 1, as: "codex") }
    board.perform("undo")
    try board.see("codex has already worked on T-1. Change its status instead.")
    #expect(try box.task(1).summary.status == .done)
  }

  @Test func aGivenUpTaskShowsItsReasonAndIsDismissedWithAKey() throws {
    try box.respond(.approve, 1, 2)
    try box.claim(3, as: "claude")
    var report = ProgressReport()
    report.givesUp = true
    report.comment = "There is no database here"
    try box.workspace.agents.report(report, on: .number(3), by: box.agent("claude"))
    var board = BoardDriver(box)
    board.perform("inbox")
    try board.see("Given up", "claude gave up", "There is no database here", "X dismiss")
    board.perform("release")
    try board.see("Dismissed T-3", "Nothing needs you")
  }

  @Test func aNewItemGetsAMessageACountInTheTitleAndABell() throws {
    try box.write("home/config.yml", "bell: true")
    var board = BoardDriver(box)
    #expect(board.effects.isEmpty)
    board.perform("inbox")
    try board.elsewhere { try $0.ask("Which?", on: 3, as: "claude") }
    try board.see("Question: T-3 Third", "Questions", "┃ Note 1")
    #expect(board.app.title == "(3) Transit")
    #expect(board.effects.count { if case .bell = $0 { true } else { false } } == 1)
  }

  @Test func theDetailPanelClosesAfterAVerdictOrADeletion() throws {
    var board = BoardDriver(box)
    board.perform("next-handoff", "open", "approve")
    #expect(board.front == .board)
    #expect(try box.tasks().count { $0.status == .done } == 1)
    try box.transit("edit", "3", "--after", "1")
    board = BoardDriver(box)
    board.perform("open", "delete")
    #expect(try board.front == .board && box.tasks().count == 2)
    try board.see("Deleted T-")
  }

  @Test func anItemIsTickedAndALinkIsOpened() throws {
    var board = BoardDriver(box)
    board.perform("inbox", "next-item", "next-item", "tick-item")
    try board.see("▸✓ Two")
    board.perform("next-item", "open-link")
    guard case .launch(let launch) = board.effects.last else { throw TestFailure("\(board.effects)") }
    #expect(launch.variables == ["TRANSIT_LINK": "https://example.com/two"])
    try board.elsewhere {
      try $0.edit(2, TaskEdit(description: "[Run](file:///bin/sh)", metadata: ["git.pr": "javascript:x"]))
    }
    board.perform("down", "open-link")
    try board.see("T-2 has no http or https link.")
  }

  @Test func theDockFollowsTheSelectionAndKeepsItsTitle() throws {
    try box.edit(3, TaskEdit(description: "Earlier words"))
    try box.edit(3, TaskEdit(description: String(repeating: "Line\n", count: 80)))
    try BoardDriver(box).seeNo("Timeline")
    var board = BoardDriver(box, width: 200, height: 50)
    board.perform("column-4")
    try board.see("┃ Note 2")
    board.perform("column-1")
    for _ in 0..<20 { board.perform("scroll-down") }
    try board.see("T-3  Third", "Timeline")
    board.perform("dock")
    try board.seeNo("Timeline")
    board.perform("open", "unfold", "bottom", "page-up", "bottom")
    try board.see("The description before:", "Earlier words")
  }

  @Test func theLogMarksWhereThePersonLastLooked() throws {
    let clock = Shared(noon)
    let box = try Sandbox { clock.value }
    try box.seed("Early")
    var board = BoardDriver(box)
    board.perform("log", "back")
    clock.update { $0 = $0.adding(hours: 1) }
    try board.elsewhere { try $0.seed("Late") }
    board.perform("log", "log-scope")
    let rows = ["Late", "You last looked here", "Early"].compactMap { text in
      board.lines.firstIndex { $0.contains(text) }
    }
    #expect(rows == [4, 5, 6])
  }

  @Test(arguments: [
    ("commands:\n  - key: D\n    rnu: x", #"line 3: A command has no "rnu". Did you mean "run"?"#),
    ("commands:\n  - {key: D, run: a}\n  - {key: D, run: b}", "line 3"), ("bell: loud", "must be true or false"),
  ]) func aMistakeInACommandIsNamed(text: String, problem: String) throws {
    #expect(try Configuration(path: box.write("home/config.yml", text)).problem?.contains(problem) == true)
  }
}
