import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

struct BoardLayoutTests {
  private let box: Sandbox
  private let longName: String = "Retry a failed phase with a growing pause between tries"

  init() throws { box = try Sandbox { noon } }

  @Test(arguments: [160, 120, 100, 80, 50]) func bordersStayWholeAndColumnsStayInPlace(width: Int) throws {
    let plan = ["due": "2026-02-01", "priority": "urgent"]
    for number in 1...16 {
      try box.seed(longName, .inProgress, type: .research, description: "- [ ] one", metadata: plan)
      try box.claim(number, as: "claude")
      if number.isMultiple(of: 2) { try box.handOver(number, note: "Look", as: "claude") }
    }
    for status in [Status.idea, .planning, .done] {
      try box.seed("Other", status, project: "A project with a long name")
    }
    var board = BoardDriver(box, width: width, height: 50)
    board.perform("column-4")
    let tops = board.screen.matches(of: #/[╭┏][^╮┓]*[╮┓]/#).map(\.output)
    let bottoms = board.screen.matches(of: #/[╰┗][^╯┛]*[╯┛]/#).map(\.output)
    #expect(tops.count >= 5 && tops.count == bottoms.count)
    for top in tops { #expect(top.wholeMatch(of: #/.[─━] [^─━]+ [─━]+ T-\d+ [─━]./#) != nil) }
    for bottom in bottoms { #expect(bottom.wholeMatch(of: #/.[─━]+./#) != nil) }
    guard width >= 80, let view = board.app.stack.front.view as? BoardView else { return }
    let widths = view.board.frames(in: view.layout(in: board.app.context)).map(\.1.width)
    #expect(try #require(widths.max()) - #require(widths.min()) <= 1)
  }

  @Test(arguments: [80, 50]) func aNarrowBoardHasOneHeaderAndOpensOnItsCards(width: Int) throws {
    try box.seed("First idea")
    let board = BoardDriver(box, width: width, height: 24)
    try board.see("First idea")
    #expect(board.selected?.name == "First idea")
    #expect(board.lines.count { $0.contains("Idea 1") } == 1)
    #expect(board.lines[1].contains(width == 80 ? "Planning 0" : "Plan 0") && board.lines[3].contains("T-1"))
  }

  @Test func enterMovesTheFocusToTheDock() throws {
    try box.seed("Launch", description: "- [ ] Only once")
    var board = BoardDriver(box, width: 200, height: 50)
    board.perform("open")
    #expect(board.front == .detail)
    #expect(board.screen.ranges(of: "Only once").count == 1)
    board.perform("next-item", "tick-item", "back")
    try board.see("✓ Only once")
    #expect(board.front == .board)
    try board.elsewhere { try $0.seed("Other", project: "Rune") }
    board.perform("open")
    try board.elsewhere { try $0.workspace.projects.update(.name("Orbit"), ProjectEdit(isArchived: true), by: me) }
    #expect(board.front == .board)
  }

  @Test(arguments: [["clear-search"], ["keep-search", "clear"]])
  func aSearchThatFindsNothingLeavesTheSelection(ending: [String]) throws {
    for name in ["One", "Two", "Three"] { try box.seed(name) }
    try box.seed("Four", .spec)
    var board = BoardDriver(box)
    board.perform("down", "search")
    let before = board.selected
    board.type("fouz")
    for action in ending { board.perform(action) }
    #expect(before != nil && board.selected == before)
  }

  @Test func aSearchByAgeMovesOnWithTheClock() throws {
    try box.seed("Ageing")
    var board = BoardDriver(box)
    board.perform("search")
    board.type("older:1m")
    board.perform("keep-search")
    try board.seeNo("Ageing")
    #expect(try #require(board.app.nextTick) <= noon.adding(milliseconds: 60_000))
    board.pass(milliseconds: 90_000)
    try board.see("Ageing")
  }

  @Test func theDemoSaysWhatItIsAndSuggestsAKey() throws {
    try DemoData.fill(box.workspace, in: box.root)
    var board = BoardDriver(box, root: BoardView(isDemo: true))
    board.pass(milliseconds: 10_000)
    try board.see("Sample data", "Press d to review T-15.")
    #expect(board.selected?.number == 15)
  }

  @Test func theNameGetsItsWidthFirst() throws {
    try box.seed(longName, .inProgress, description: "- [ ] one", metadata: ["due": "2026-02-01", "labels": "ui"])
    try box.claim(1, as: "claude")
    var board = BoardDriver(box, width: 100, height: 24)
    board.perform("table")
    try board.see(longName)
    board.perform("table", "one-line")
    try board.seeNo("late")
  }
}
