import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

/// The filter panel.
struct FilterPanelTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Launch", description: "First words", metadata: ["git.branch": "old"])
  }

  @Test func theFilterAppliesLiveAndEndsWithTheProcess() throws {
    try box.seed("Parse", project: "Rune", type: .bug)
    try box.seed("Dock", project: "Harbor")
    var board = BoardDriver(box)
    board.perform("filter", "tick")
    try board.see("Filter (1)", "Dock")
    try board.seeNo("Launch")
    board.perform("down", "down", "tick", "keep-ticks")
    try board.see("Filter (2)", "Dock", "Parse")
    try board.seeNo("Launch", "Clear")
    try BoardDriver(box).see("Launch", "Parse", "Dock")
    board.perform("filter", "clear-ticks")
    try board.click("[ ] bug")
    try board.see("Parse")
    try board.seeNo("Dock")
    board.perform("top", "tick", "back")
    try board.see("No tasks match the filter")
    board.perform("clear")
    try board.see("Launch", "Parse", "Dock")
  }

  @Test func enterAppliesTheSelectedProject() throws {
    try box.seed("Parse", project: "Rune", type: .bug)
    try box.seed("Print", project: "Rune")
    var board = BoardDriver(box)
    board.perform("filter", "down", "keep-ticks")
    try board.see("Filter (1) ● Rune", "Parse")
    try board.seeNo("Launch")
    board.perform("filter", "keep-ticks")
    try board.see("Filter (1) ● Orbit", "Launch")
    board.perform("filter", "tick", "keep-ticks")
    #expect(board.app.context.filterCount == 0)
    board.perform("filter", "tick", "down", "keep-ticks")
    try board.see("Filter (2) ● Orbit ● Rune")
  }

  @Test func thePopoverHangsUnderItsButtonAndCountsEachRow() throws {
    try box.seed("Parse", project: "Rune", type: .bug)
    try box.seed("Print", project: "Rune")
    var board = BoardDriver(box)
    let before = board.app.draw().grid.rows[4].prefix(40)
    board.perform("filter")
    #expect(board.app.draw().grid.rows[4].prefix(40) == before)
    #expect(board.lines[1].suffix(36).contains("╭─ Filter "))
    #expect(board.screen.contains(#/Rune +2 /#) && board.screen.contains(#/\] feature +2 /#))
    board.perform("down", "tick")
    #expect(board.screen.contains(#/Orbit +1 /#) && board.screen.contains(#/\] feature +1 /#))
  }
}
