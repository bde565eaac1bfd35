import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

struct LogScreenTests {
  private let clock: Shared<Timestamp> = Shared(noon)
  private let box: Sandbox
  private var board: BoardDriver

  /// Makes five tasks, and looks at the log once.
  init() throws {
    box = try Sandbox { [clock] in clock.value }
    for (age, name) in ["Anchor", "Buoy", "Cleat", "Davit", "Ensign"].enumerated() {
      try box.seed(name, hoursAgo: 9 - age)
    }
    board = BoardDriver(box)
    board.perform("log", "back")
  }

  private mutating func later(_ write: (Sandbox) throws -> Void) rethrows {
    clock.update { $0 = $0.adding(milliseconds: 1000) }
    try board.elsewhere(write)
  }

  @Test mutating func theLogOpensOnOneLineForEachTaskSinceTheLastLook() throws {
    try later { try $0.edit(1, TaskEdit(status: .spec)) }
    for text in ["Rusty", "Polished"] { try later { try $0.edit(1, TaskEdit(comment: text)) } }
    board.perform("log")
    #expect(board.lines.count { $0.contains("Anchor") } == 1)
    try board.see("Moved to Spec, 2 comments", "Polished")
    try board.seeNo("Buoy", "Rusty")
    board.perform("log-scope")
    try board.see("Buoy", "Rusty")
    board.perform("back", "log")
    try board.see("Nothing new since you looked")
  }

  @Test mutating func aBulkChangeIsOneLineUntilItIsOpened() throws {
    board.perform("log")
    try later { try $0.respond(.queue, 2, 3, 4) }
    try board.see("3 tasks  T-2 T-3 T-4")
    board.perform("log-scope")
    try board.see("3 tasks  T-2 T-3 T-4")
    board.perform("log-scope", "open")
    try board.see("Buoy", "Cleat", "Davit")
  }

  @Test mutating func theLogIsSearchedByItsWordsAndByTerms() throws {
    try later { try $0.edit(2, TaskEdit(comment: "Barnacles again")) }
    board.perform("log", "log-scope", "search")
    board.type("barnacle status:idea")
    board.perform("keep-search")
    try board.see("Buoy")
    try board.seeNo("Anchor", "Created")
    board.perform("back")
    try board.see("Anchor", "Created")
  }

  @Test mutating func aProgressReportMakesTheLogReadNothing() throws {
    try later { try $0.claim(1, as: "codex") }
    board.perform("log")
    let count = board.log.count
    var report = ProgressReport()
    report.activity = "Scraping"
    try later { _ = try $0.workspace.agents.report(report, on: .number(1), by: $0.agent("codex")) }
    #expect(board.log.dropFirst(count) == [.read("data")])
    try later { try $0.ask("Which paint?", on: 1, as: "codex") }
    try board.see("Which paint?")
    board.perform("log-scope", "log-scope")
    try board.see("Which paint?")
  }
}
