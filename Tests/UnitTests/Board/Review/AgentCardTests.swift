import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

struct AgentCardTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox { noon }
    try box.seed("First")
    try box.seed("Second")
  }

  @Test func aKeyQueuesAndUnqueuesAndUndoStopsAtAClaim() throws {
    var board = BoardDriver(box)
    board.perform("mark-all", "queue")
    try board.see("Queued 2 tasks", " Queued ┃")
    board.perform("queue")
    try board.seeNo(" Queued ┃")
    board.perform("undo")
    try board.elsewhere { try $0.claim(as: "codex") }
    board.perform("undo")
    try board.see("codex has already claimed T-")
  }

  @Test func aRefusedUndoNamesTheKeyThatTakesTheTaskBack() throws {
    var board = BoardDriver(box)
    board.perform("queue")
    let task = try #require(board.selected)
    try board.elsewhere { try $0.claim(as: "codex") }
    board.perform("undo")
    try board.see("Cannot undo: codex has already claimed \(task.label). Press X to take it back.")
    board.pass(milliseconds: Footer.errorHoldTime)
    board.press("X")
    try board.see("Released \(task.label)")
  }

  @Test func cardsTellTwoSessionsOfOneClientApart() throws {
    try box.claim(1, as: "claude-code", session: "a1f000", activity: "running the tests")
    var board = BoardDriver(box, width: 160)
    try board.see("● claude · now", "running the tests")
    try board.elsewhere { try $0.claim(2, as: "claude-code", session: "b2e000") }
    try board.see("claude#a1f", "claude#b2e")
  }

  @Test func aQuietAgentShowsByTimeAloneAndIsReleasedWithAKey() throws {
    try box.claim(1, as: "gemini")
    var board = BoardDriver(box, width: 160)
    #expect(board.app.nextTick == noon.adding(milliseconds: 60_000))
    board.pass(milliseconds: Work.quietAfter)
    try board.see("gemini · 30m", "Stalled: silent", "1 needs you")
    board.perform("next-handoff", "release")
    try board.see("Released T-1")
    try board.seeNo("gemini", "needs you")
  }

  @Test func aQuestionIsCountedWhateverTheFilter() throws {
    try box.ask("Nightly or on merge?", on: 1, as: "codex")
    var board = BoardDriver(box, width: 160)
    try board.see("Question", "Nightly or on merge?")
    board.perform("search")
    board.type("second")
    board.perform("keep-search", "next-handoff")
    try board.see("1 needs you", "hides 1 of the tasks that need you")
  }

  @Test func theAgentsScreenListsTheQueueInTheOrderOfTheClaims() throws {
    try box.seed("Urgent", metadata: ["priority": "urgent"])
    try box.claim(1, as: "codex", activity: "running the tests")
    try box.respond(.queue, 2, 3)
    var board = BoardDriver(box)
    try board.see("1 working", "2 queued")
    board.perform("agents")
    try board.see("● working", "codex", "running the tests")
    #expect(board.lines.compactMap { $0.firstMatch(of: #/T-\d/#)?.0 } == ["T-1", "T-3", "T-2"])
    #expect(try box.claim(as: "claude") == 3)
  }

  @Test func oneKeyChainsTheMarkedTasksAndACardSaysWhatItWaitsFor() throws {
    try box.seed("Third")
    var board = BoardDriver(box)
    board.perform("mark-all", "chain")
    try board.see("After T-1", "After T-2")
    try board.elsewhere { try $0.edit(1, TaskEdit(status: .done)) }
    try board.seeNo("After T-1")
    board.perform("undo")
    #expect(try box.tasks().allSatisfy(\.after.isEmpty))
  }

  @Test func theEditFormChangesWhatATaskComesAfter() throws {
    var board = BoardDriver(box)
    let selected = try #require(board.selected?.number)
    board.perform("edit")
    try board.click("tasks to finish first")
    board.type("T-\(3 - selected)")
    board.perform("save")
    #expect(try box.task(selected).summary.prerequisites.links.map(\.number) == [3 - selected])
  }
}
