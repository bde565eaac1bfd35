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
    board.perform("move-right")
    try box.edit(2, TaskEdit(status: .readyForReview))
    board.releaseStore()
    #expect(try box.task(2).summary.status == .readyForReview)
    try board.see("T-2 is \"ready-for-review\", not \"idea\"", "Review")
  }

  @Test(arguments: [(Key.escape, false), (.control("c"), true)])
  mutating func anErrorPageDropsTheKeysTypedAheadExceptCtrlC(key: Key, quits: Bool) throws {
    board = BoardDriver(box, width: 50)
    board.isStoreHeld = true
    board.perform("move-right")
    board.press(key)
    try box.edit(2, TaskEdit(status: .readyForReview))
    board.releaseStore()
    try board.see("That did not work")
    #expect(board.app.isQuitting == quits)
  }

  @Test mutating func keysTypedAheadActOnWhatTheKeysBeforeThemDid() throws {
    board.perform("move-right", "move-right", "undo")
    for name in ["A", "B"] {
      board.perform("add")
      board.type(name)
      board.perform("submit", in: .form)
    }
    board.perform("move-right")
    #expect(board.jobs.count == 1)
    board.releaseStore()
    #expect(
      try box.tasks().map { "\($0.name) \($0.status)" } == [
        "Second idea", "First planning", "Old done", "A idea", "B planning",
      ])
  }

  @Test(arguments: [true, false]) mutating func keysStopWaitingOnceTheStoreIsSlow(isLocked: Bool) throws {
    board.perform("move-right", "down")
    if isLocked {
      board.send(.storeIsBusy(holder: "process 7 (sleep)"))
    } else {
      board.pass(milliseconds: RequestQueue.slowThreshold)
    }
    #expect(board.selected?.name == "Second")
    try board.see(
      isLocked ? "Waiting to save 1 change: for process 7 (sleep)" : "Waiting to save 1 change: for the store")
    board.perform("open")
    try board.see("─ T-1 ─")
    board.releaseStore()
    try board.see("Timeline", "T-2 → Planning")
    try board.seeNo("Waiting")
  }

  @Test mutating func aResultGoesToTheViewThatAskedAndToNoOther() throws {
    board.perform("completed")
    board.send(.storeIsBusy(holder: "another process"))
    board.perform("help")
    board.releaseStore()
    #expect(board.front == .help)
    board.perform("back")
    try board.see("‹ History", "1 task", "Old")
  }

  @Test mutating func aStaleReadIsDropped() throws {
    board.perform("completed")
    board.send(.storeIsBusy(holder: "another process"))
    board.perform("search")
    board.type("nothing")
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
    board.perform("add")
    board.type("Precious words")
    board.perform("submit")
    board.send(.storeIsBusy(holder: "another process"))
    try board.see("Saving…")
    board.perform("cancel")
    try box.workspace.projects.update(.name("Orbit"), ProjectEdit(isArchived: true), by: me)
    board.releaseStore()
    try board.see("That did not work", "is archived", "Not saved: a new task in Orbit", "Precious words")
  }

  @Test mutating func theNextKeyDoesNotWipeAnErrorUnseen() throws {
    board.perform("move-right", "down", "down")
    try box.edit(2, TaskEdit(status: .done))
    board.releaseStore()
    try board.see("Nothing was changed")
    board.pass(milliseconds: Footer.errorHoldTime)
    board.perform("down")
    try board.seeNo("Nothing was changed")
    #expect(board.app.unsavedWrites.isEmpty)
  }
}
