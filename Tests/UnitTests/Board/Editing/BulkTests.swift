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

  /// The cards of Idea stand as 3, 5, 4, 2, 1, by priority and then by their latest move.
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
    board.perform("table")
    #expect(board.selected?.name == "Three")
    board.perform("table", "down", "table")
    #expect(board.selected?.name == "Five")
    #expect(rows == [3, 2, 4, 5, 1])
    board.perform("sort-right")
    #expect(rows == [5, 4, 1, 3, 2])
    board.perform("reverse-sort")
    #expect(rows == [2, 3, 1, 4, 5])
    for (title, first) in [
      ("ID", 1), ("Project", 1), ("Type", 2), ("Milestone", 3), ("Labels", 2), ("Due", 2), ("Changed", 5),
    ] {
      try board.click(title)
      #expect(rows.first == first, "\(title)")
    }
    board.perform("down", "down", "table")
    try board.see("┃ ▲▲ Three")
  }

  @Test mutating func theTableShowsAtLeast38TasksAt160By45() throws {
    try board.elsewhere { for index in 6...45 { try $0.seed("Task \(index)") } }
    board.perform("table", "search")
    board.type("is:open")
    #expect(rows.count >= 38)
    board.perform("clear-search", "table", "one-line")
    #expect(board.lines.count { $0.contains("T-") } >= 38)
  }

  @Test mutating func markedTasksChangeAsOneAndComeBackAsOne() throws {
    let before = try box.tasks()
    board.perform("mark", "mark", "down", "mark")
    try board.see("■ 3 marked")
    board.perform("move-right", "move-right")
    #expect(try statuses() == [.idea, .spec, .spec, .idea, .spec])
    try board.see("3 tasks → Spec")
    board.perform("pick-up", "column-5", "drop")
    #expect(try statuses() == [.idea, .done, .done, .idea, .done])
    board.perform("undo", "undo", "undo")
    #expect(try box.tasks() == before)
    board.perform("clear")
    try board.seeNo("marked")
  }

  @Test mutating func oneTaskThatChangedMeanwhileStopsThemAll() throws {
    board.perform("mark-all")
    try box.edit(2, TaskEdit(status: .inProgress))
    board.perform("abandon")
    #expect(try statuses() == [.idea, .inProgress, .idea, .idea, .idea])
    try board.see("Nothing was changed")
  }

  @Test(arguments: [false, true]) mutating func theSelectionStaysWhereThePersonWasWorking(inTable: Bool) throws {
    try board.elsewhere { try $0.edit(3, TaskEdit(metadata: ["priority": nil])) }
    board.perform("top")
    if inTable { board.perform("table", "sort-left", "reverse-sort", "top") }
    board.perform("down", "abandon")
    #expect(board.selected?.name == "Three")
    board.perform("mark", "mark", "up", "abandon")
    #expect(board.selected?.name == "One")
    try board.seeNo("marked")
    #expect(try statuses() == [.idea, .abandoned, .abandoned, .abandoned, .idea])
    board.perform("undo", "undo")
    #expect(board.selected?.name == "Four")
  }

  @Test mutating func aTaskThatLeavesTheTableHandsTheSelectionToTheNext() throws {
    board.perform("table", "search")
    board.type("status:idea")
    board.perform("keep-search", "top", "down", "move-right")
    #expect(board.selected?.name == "Four")
  }

  @Test mutating func marksGatherOverSearchesAndSayWhatIsHidden() throws {
    board.perform("search")
    board.type("label:ui")
    board.perform("keep-search", "mark-all", "search")
    board.press(.control("u"))
    board.type("five")
    board.perform("keep-search", "mark-all")
    try board.see("■ 3 marked, 2 hidden")
    board.perform("raise-priority")
    #expect(try box.tasks().map(\.priority) == [.medium, .high, .urgent, .medium, .high])
  }

  @Test mutating func theBulkFormChangesOnlyWhatIsTouched() throws {
    board.perform("search")
    board.type("label:ui")
    board.perform("keep-search", "mark-all", "edit")
    try board.see("Edit 2 tasks", "(various)", "mixed; type none to clear")
    board.perform("next-field")
    board.press(.down)
    board.perform("next-field")
    board.type(", ops")
    board.perform("next-field", "next-field", "next-field")
    board.type("r")
    board.perform("submit")
    #expect(try box.task(1).metadata == ["priority": "low", "labels": "ui, api, ops", "milestone": "Beta"])
    #expect(try box.task(2).metadata == ["labels": "ui, ops", "due": "2030-01-01", "milestone": "Beta"])
    #expect(try box.task(2).summary.type == .bug)
    #expect(try box.workspace.tasks.detail(.number(1)).project.name == "Rune")
  }

  @Test(arguments: Status.allCases.indices) mutating func thePickerSetsAnyStatusWithANote(index: Int) throws {
    board.perform("status")
    board.type("\(index + 1)")
    board.perform("next-field")
    board.type("Why")
    board.perform("submit")
    #expect(try box.task(3).summary.status == Status.allCases[index])
    #expect(try box.task(3).changes.last?.comment == "Why")
  }

  @Test mutating func theDetailPanelTakesTheBoardsTaskKeys() throws {
    board.perform("down", "open", "move-right", "raise-priority", "raise-priority", "raise-priority")
    try board.see("Planning", "Priority      urgent", "urgent already")
    board.perform("lower-priority", "status")
    board.type("d")
    board.perform("submit")
    try board.see("Planning → Done", "Priority      high")
  }

  @Test mutating func thePaletteFindsAndRunsWhatAppliesNow() throws {
    board.perform("down", "palette")
    board.type("zzz")
    try board.see("No action or task matches")
    board.press(.control("u"))
    board.type("raise")
    #expect(board.screen.contains(#/▸ raise the priority +>/#))
    board.perform("run-action")
    #expect(try box.task(5).summary.priority == .high)
    board.perform("palette")
    board.type("undo")
    board.perform("run-action")
    #expect(try box.task(5).summary.priority == .medium)
  }
}
