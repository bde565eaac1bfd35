import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

/// What the board does between asking the store and its answer.
struct SlowStoreTests {
  private let box: Sandbox
  private var board: BoardDriver

  init() throws {
    box = try Sandbox()
    try box.seed("Second")
    try box.seed("First")
    try box.seed("Old", .done, hoursAgo: 100)
    board = BoardDriver(box)
    board.isStoreHeld = true
  }

  @Test mutating func aMoveAppliesOnlyToTheStatusThatThePersonSaw() throws {
    board.press("L")
    try box.edit(2, TaskEdit(status: .readyForReview))
    board.releaseStore()
    #expect(try box.task(2).summary.status == .readyForReview)
    try board.see("T-2 is \"ready-for-review\", not \"idea\"", "Review")
  }

  @Test mutating func keysTypedAheadActOnWhatTheKeysBeforeThemDid() throws {
    board.press("L", "L", "u", "n", "A", .enter, "n", "B", .enter, "L")
    #expect(board.jobs.count == 1)
    board.releaseStore()
    #expect(
      try box.tasks().map { "\($0.name) \($0.status)" } == [
        "Second idea", "First planning", "Old done", "A idea", "B planning",
      ])
  }

  @Test(arguments: [true, false]) mutating func keysStopWaitingOnceTheStoreIsSlow(isLocked: Bool) throws {
    board.press("L", "j")
    if isLocked {
      board.send(.storeIsBusy(holder: "process 7 (sleep)"))
    } else {
      board.pass(milliseconds: RequestQueue.slowThreshold)
    }
    #expect(board.selected?.name == "Second")
    try board.see(
      isLocked ? "Waiting to save 1 change: for process 7 (sleep)" : "Waiting to save 1 change: for the store")
    board.press(.enter)
    try board.see("─ T-1 ─")
    board.releaseStore()
    try board.see("Timeline", "T-2 → Planning")
    try board.seeNo("Waiting")
  }

  @Test mutating func aResultGoesToTheViewThatAskedAndToNoOther() throws {
    board.press("v")
    board.send(.storeIsBusy(holder: "another process"))
    board.press("?")
    board.releaseStore()
    #expect(board.front == .page)
    board.press("q")
    try board.see("‹ Completed", "1 task", "Old")
  }

  @Test mutating func aStaleReadIsDropped() throws {
    board.press("v")
    board.send(.storeIsBusy(holder: "another process"))
    board.type("/nothing")
    board.answer()
    try board.seeNo("Old")
    board.releaseStore()
    try board.see("No completed tasks match")
    #expect(board.log.count { $0 == .read("tasks") } == 2)
  }

  @Test mutating func aStreamOfWritesElsewhereNeverStarvesTheBoard() throws {
    for name in ["Third", "Fourth", "Fifth"] { try board.elsewhere { try $0.seed(name) } }
    board.answer()
    try board.see("Fifth")
    board.releaseStore()
    #expect(board.log.count { $0 == .read("data") } == 3)
  }

  @Test mutating func aWriteThatFailsAfterItsFormHasClosedShowsWhatWasTyped() throws {
    board.press("n")
    board.type("Precious words")
    board.press(.enter)
    board.send(.storeIsBusy(holder: "another process"))
    try board.see("Saving…")
    board.press(.escape)
    try box.workspace.projects.update(.name("Orbit"), ProjectEdit(isArchived: true), by: me)
    board.releaseStore()
    try board.see("That did not work", "is archived", "Not saved: a new task in Orbit", "Precious words")
  }

  @Test mutating func theNextKeyDoesNotWipeAnErrorUnseen() throws {
    board.press("L", "j", "j")
    try box.edit(2, TaskEdit(status: .done))
    board.releaseStore()
    try board.see("Nothing was changed")
    board.pass(milliseconds: Footer.errorHoldTime)
    board.press("j")
    try board.seeNo("Nothing was changed")
    #expect(board.app.unsavedWrites.isEmpty)
  }
}
