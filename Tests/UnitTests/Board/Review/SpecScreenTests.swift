import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain
import TransitPresentation

@testable import TransitBoard

struct SpecScreenTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Idea")
  }

  private func open(_ text: String, steps: [String] = []) throws -> BoardDriver {
    try box.handOver(spec: text, steps: steps, on: 1, as: "bot")
    var board = BoardDriver(box, width: 100)
    board.perform("diff")
    return board
  }

  @Test func eachRenderedLineKeepsItsNumberAndNothingIsHidden() throws {
    let board = try open(
      "# Title\nOne *two*\nthree\n\n| A | B |\n|---|---|\n| x | y |\n\n```sh\nrun\n```\n- [x] Done\n\n<!-- unseen -->\n\n[ref]: /there"
    )
    try board.see(
      "1   Title", "2   One two", "3   three", "5   A │ B", "7   x │ y", "10     run", "12   ✓ Done",
      "14   <!-- unseen -->", "16   [ref]: /there")
  }

  @Test func theEndOfALongSpecIsRenderedToo() throws {
    var board = try open((1...2000).map { "- Item **\($0)**" }.joined(separator: "\n"))
    board.perform("bottom")
    try board.see("2000   • Item 2000")
  }

  @Test func aStepIsDroppedAndAnApprovalIsUndoneWithItsSteps() throws {
    var board = try open("Plan", steps: ["One", "Two", "Three"])
    board.perform("bottom", "up", "drop-step")
    try board.see("2. Three")
    board.pass(milliseconds: InboxScreen.verdictDelay)
    board.perform("approve")
    #expect(try box.tasks().map(\.name) == ["Idea", "One", "Three"])
    board.perform("undo")
    #expect(try box.tasks().map(\.status) == [.readyForImplementation])
    board.perform("redo")
    #expect(try box.tasks().map { $0.work.isQueuedByUser && $0.planning.stepOf != nil } == [false, true, true])
    try board.elsewhere { try $0.claim(as: "bot") }
    board.perform("undo")
    #expect(try box.tasks().count == 3 && board.screen.contains("Cannot undo"))
  }

  @Test func aSpecThatWasReplacedMeanwhileIsNotApproved() throws {
    var board = try open("First")
    try board.elsewhere { try $0.handOver(spec: "Second", on: 1, as: "bot") }
    board.pass(milliseconds: InboxScreen.verdictDelay)
    board.perform("approve")
    #expect(try box.task(1).summary.status == .readyForImplementation)
  }

  @Test func theSpecCanBeReadBesideTheCode() throws {
    try box.handOver(spec: "The plan", on: 1, as: "bot")
    try box.respond(.approve, 1)
    try box.edit(1, TaskEdit(metadata: ["git.worktree": box.makeWorktree()]))
    try box.inFolder("work", "put code")
    var board = BoardDriver(box)
    board.perform("diff")
    try board.see("+ code")
    board.perform("diff-scope")
    try board.see("The plan")
  }
}
