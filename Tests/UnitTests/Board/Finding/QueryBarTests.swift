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
    board.perform("search")
    board.type("retry ")
    for character in "priority:urgen" {
      board.type(String(character))
      try board.see("▲▲ Retry", "Retry, see 2")
      try board.seeNo("Logo", "✗")
    }
    board.type("t")
    try board.seeNo("Retry, see 2")
  }

  @Test mutating func aMistakeIsNamedAndCannotBeKept() throws {
    board.perform("search")
    board.type("backoff stauts:idea")
    board.perform("keep-search")
    try board.see("\"stauts\" is not a search key. Did you mean \"status\"?")
    #expect(board.front == .search)
  }

  @Test mutating func tabCompletesKeysAndValues() throws {
    board.perform("search")
    board.type("mil")
    board.perform("complete")
    try board.see("/ milestone:", "\"Big launch\"  none")
    board.perform("complete")
    try board.see("/ milestone:\"Big launch\"", "▲▲ Retry")
    board.perform("complete")
    try board.see("/ milestone:none", "Logo")
  }

  @Test mutating func anExactIDIsSelectedFirst() throws {
    board.perform("column-3", "search")
    board.type("2")
    try board.see("Retry, see 2")
    #expect(board.selected?.number == 2)
  }

  @Test mutating func theQueryGoesOnToCompletedTasksAndTheReport() throws {
    board.perform("search")
    board.type("label:legacy")
    board.perform("keep-search")
    try board.see("Only older tasks match")
    board.perform("completed")
    try board.see("Shipped")
    board.perform("report")
    try board.see("1 done")
    board.perform("search")
    board.type(" type:bug")
    try board.see("0 done")
  }

  @Test mutating func aMilestoneShowsItsProgressAndNarrowsTheBoard() throws {
    board.perform("filter", "bottom", "up")
    #expect(board.screen.contains(#/Big launch Orbit +━━━─── 1/2/#))
    board.perform("tick", "back")
    #expect(board.lines[0].contains("Big launch ━━━━━───── 1/2"))
    try board.seeNo("Logo")
    board.perform("add")
    board.type("A")
    board.perform("submit")
    #expect(board.lines[0].contains("1/3"))
    board.perform("completed", "report")
    try board.see(", Big launch")
  }
}
