import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

/// The table, marks, and the keys that act on many tasks.
struct BulkTests {
  private let box: Sandbox
  private var board: BoardDriver

  /// The cards of Idea stand as 5, 4, 3, 2, 1.
  init() throws {
    box = try Sandbox()
    try box.seed("One", metadata: ["priority": "low", "labels": "ui, api"], hoursAgo: 5)
    try box.seed("Two", type: .bug, metadata: ["labels": "ui", "due": "2030-01-01"], hoursAgo: 4)
    try box.seed("Three", metadata: ["priority": "urgent", "milestone": "Beta"], hoursAgo: 3)
    try box.seed("Four", project: "Rune", hoursAgo: 2)
    try box.seed("Five", hoursAgo: 1)
    board = BoardDriver(box, width: 160, height: 45)
  }

  private var rows: [Int] { board.lines.compactMap { $0.firstMatch(of: #/^.{4}T-(\d+)/#).flatMap { Int($0.1) } } }

  private func statuses() throws -> [Status] { try box.tasks().map(\.status) }

  @Test mutating func theTableKeepsTheSelectionAndSortsByAnyColumn() throws {
    board.press("t")
    #expect(board.selected?.name == "Three")
    board.press("t", "k", "t")
    #expect(board.selected?.name == "Four")
    #expect(rows == [3, 2, 4, 5, 1])
    board.press("l")
    #expect(rows == [5, 4, 1, 3, 2])
    board.press("S")
    #expect(rows == [2, 3, 1, 4, 5])
    for (title, first) in [
      ("ID", 1), ("Project", 1), ("Type", 2), ("Milestone", 3), ("Labels", 2), ("Due", 2), ("Changed", 5),
    ] {
      try board.click(title)
      #expect(rows.first == first, "\(title)")
    }
    board.press("j", "j", "t")
    try board.see("┃ ▲▲ Three")
  }

  @Test mutating func theTableShowsAtLeast38TasksAt160By45() throws {
    try board.elsewhere { for index in 6...45 { try $0.seed("Task \(index)") } }
    board.type("t/is:open")
    #expect(rows.count >= 38)
    board.press(.escape, "t", "z")
    #expect(board.lines.count { $0.contains("T-") } >= 38)
  }

  @Test mutating func markedTasksChangeAsOneAndComeBackAsOne() throws {
    let before = try box.tasks()
    board.press("m", "m", "j", "m")
    try board.see("■ 3 marked")
    board.press("L", "L")
    #expect(try statuses() == [.idea, .spec, .idea, .spec, .spec])
    try board.see("3 tasks → Spec")
    board.press(" ", "5", .enter)
    #expect(try statuses() == [.idea, .done, .idea, .done, .done])
    board.press("u", "u", "u")
    #expect(try box.tasks() == before)
    board.press(.escape)
    try board.seeNo("marked")
  }

  @Test mutating func oneTaskThatChangedMeanwhileStopsThemAll() throws {
    board.press("M")
    try box.edit(2, TaskEdit(status: .inProgress))
    board.press("x")
    #expect(try statuses() == [.idea, .inProgress, .idea, .idea, .idea])
    try board.see("Nothing was changed")
  }

  @Test(arguments: [false, true]) mutating func theSelectionStaysWhereThePersonWasWorking(inTable: Bool) throws {
    if inTable { board.press("t", "h", "S") }
    board.press("j", "x")
    #expect(board.selected?.name == "Three")
    board.press("m", "m", "k", "x")
    #expect(board.selected?.name == "One")
    try board.seeNo("marked")
    #expect(try statuses() == [.idea, .abandoned, .abandoned, .abandoned, .idea])
    board.press("u", "u")
    #expect(board.selected?.name == "Four")
  }

  @Test mutating func aTaskThatLeavesTheTableHandsTheSelectionToTheNext() throws {
    board.type("t/status:idea")
    board.press(.enter, "g", "j", "L")
    #expect(board.selected?.name == "Four")
  }

  @Test mutating func marksGatherOverSearchesAndSayWhatIsHidden() throws {
    board.type("/label:ui")
    board.press(.enter, "M", "/", .control("u"))
    board.type("five")
    board.press(.enter, "M")
    try board.see("■ 3 marked, 2 hidden")
    board.press(">")
    #expect(try box.tasks().map(\.priority) == [.medium, .high, .urgent, .medium, .high])
  }

  @Test mutating func theBulkFormChangesOnlyWhatIsTouched() throws {
    board.type("/label:ui")
    board.press(.enter, "M", "e")
    try board.see("Edit 2 tasks", "(various)", "various; none clears")
    board.press(.tab, .down, .tab)
    board.type(", ops")
    board.press(.tab, .tab, .tab, "r", .enter)
    #expect(try box.task(1).metadata == ["priority": "low", "labels": "ui, api, ops", "milestone": "Beta"])
    #expect(try box.task(2).metadata == ["labels": "ui, ops", "due": "2030-01-01", "milestone": "Beta"])
    #expect(try box.task(2).summary.type == .bug)
    #expect(try box.workspace.tasks.detail(.number(1)).project.name == "Rune")
  }

  @Test(arguments: Status.allCases.indices) mutating func thePickerSetsAnyStatusWithANote(index: Int) throws {
    board.type("s\(index + 1)")
    board.press(.tab)
    board.type("Why")
    board.press(.enter)
    #expect(try box.task(5).summary.status == Status.allCases[index])
    #expect(try box.task(5).changes.last?.comment == "Why")
  }

  @Test mutating func theDetailPanelTakesTheBoardsTaskKeys() throws {
    board.press(.enter, "L", ">", ">", ">")
    try board.see("Planning", "Priority      urgent", "urgent already")
    board.press("<", "s", "d", .enter)
    try board.see("Planning → Done", "Priority      high")
  }

  @Test mutating func thePaletteFindsAndRunsWhatAppliesNow() throws {
    board.type(":undo")
    try board.see("No action matches")
    board.press(.control("u"))
    board.type("raise")
    #expect(board.screen.contains(#/▸ raise the priority +>/#))
    board.press(.enter)
    #expect(try box.task(5).summary.priority == .high)
    board.type(":undo")
    board.press(.enter)
    #expect(try box.task(5).summary.priority == .medium)
  }
}
