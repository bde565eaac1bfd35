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
  }
}
