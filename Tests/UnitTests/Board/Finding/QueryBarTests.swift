import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

struct QueryBarTests {
  private let box: Sandbox
  private var board: BoardDriver

  init() throws {
    box = try Sandbox()
    try box.seed("Shipped", .done, metadata: ["milestone": "Big launch", "labels": "legacy"], hoursAgo: 100)
    try box.seed("Retry", metadata: ["priority": "urgent", "milestone": "Big launch"])
    try box.seed("Retry, see 2", .spec, metadata: ["git.branch": "fix/backoff"])
    try box.seed("Logo")
    board = BoardDriver(box)
  }

  @Test mutating func aHalfTypedTermKeepsTheLastGoodResult() throws {
    board.type("/retry ")
    for character in "priority:urgen" {
      board.type(String(character))
      try board.see("▲▲ Retry", "Retry, see 2")
      try board.seeNo("Logo", "✗")
    }
    board.type("t")
    try board.seeNo("Retry, see 2")
  }

  @Test mutating func aMistakeIsNamedAndCannotBeKept() throws {
    board.type("/backoff stauts:idea")
    board.press(.enter)
    try board.see("\"stauts\" is not a key. Did you mean \"status\"?")
    #expect(board.front == .search)
  }

  @Test mutating func tabCompletesKeysAndValues() throws {
    board.type("/mil")
    board.press(.tab)
    try board.see("/ milestone:", "\"Big launch\"  none")
    board.press(.tab)
    try board.see("/ milestone:\"Big launch\"", "▲▲ Retry")
    board.press(.tab)
    try board.see("/ milestone:none", "Logo")
  }

  @Test mutating func anExactIDIsSelectedFirst() throws {
    board.type("3/2")
    try board.see("Retry, see 2")
    #expect(board.selected?.number == 2)
  }

  @Test mutating func theQueryGoesOnToCompletedTasksAndTheReport() throws {
    board.type("/label:legacy")
    board.press(.enter)
    try board.see("Only older tasks match")
    board.press("v")
    try board.see("Shipped")
    board.press("r")
    try board.see("1 done")
    board.type("/ type:bug")
    try board.see("0 done")
  }

  @Test mutating func aMilestoneShowsItsProgressAndNarrowsTheBoard() throws {
    board.press("f", "G", "k")
    #expect(board.screen.contains(#/Big launch Orbit +━━━━──── 1/2/#))
    board.press(" ", .escape)
    #expect(board.lines[0].contains("Big launch ━━━━━───── 1/2"))
    try board.seeNo("Logo")
    board.press("n", "A", .enter)
    #expect(board.lines[0].contains("1/3"))
    board.press("v", "r")
    try board.see(", Big launch")
  }
}
