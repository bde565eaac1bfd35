import TerminalKit
import TestSupport
import Testing
import TransitDomain

@testable import TransitBoard

struct ViewTests {
  /// A way to open a view, and a text that shows that it is open.
  private struct Opening {
    let sign: String
    let open: @Sendable (inout BoardDriver) -> Void

    init(_ sign: String, open: @escaping @Sendable (inout BoardDriver) -> Void) {
      self.sign = sign
      self.open = open
    }
  }

  private static let views: [Opening] = [
    Opening("Launch") { _ in },
    Opening("║") { $0.perform("pick-up", "right") },
    Opening("/ a") { board in
      board.perform("search")
      board.type("a")
    },
    Opening("Projects") { $0.perform("filter") },
    Opening("blank") { $0.perform("add", "submit") },
    Opening("Timeline") { $0.perform("open") },
    Opening("Metadata") { $0.perform("edit", "previous-field") },
    Opening("Keys") { $0.perform("help") },
    Opening("General") { $0.perform("settings") },
    Opening("Colour") { $0.perform("settings", "change-setting") },
    Opening("Today") { $0.perform("completed") },
    Opening("Done per week") { $0.perform("completed", "report") },
    Opening("No remote") { $0.perform("sync-details") },
    Opening("1 marked") { $0.perform("table", "mark") },
    Opening("Launch") { $0.perform("one-line") },
    Opening("Actions") { $0.perform("palette") },
    Opening("Inbox") { $0.perform("inbox") },
    Opening("Log") { $0.perform("log") },
    Opening("Created") { $0.perform("dock") },
    Opening("no checkout") { $0.perform("diff") },
    Opening("Note") { $0.perform("status") },
    Opening("various") { $0.perform("mark-all", "edit") },
    Opening("Discard") { board in
      board.perform("comment")
      board.type("x")
      board.perform("cancel")
    },
    Opening("not a state") { board in
      board.perform("search")
      board.type("is:x")
    },
  ]

  @Test(arguments: views.indices) func everyViewDrawsAtEverySize(index: Int) throws {
    let box = try Sandbox()
    try box.seed("🚀 Launch 写作业 with a long name", description: "Two\nlines", metadata: ["git.branch": "main"])
    for status in Status.allCases.dropFirst() { try box.seed("Task", status, project: "写作业", type: .documentation) }
    var driver = BoardDriver(box)
    driver.perform("column-1")
    Self.views[index].open(&driver)
    let before = driver.screen
    #expect(before.contains(Self.views[index].sign))
    for width in Array(1...26) + [39, 40, 69, 70, 99, 100, 214] {
      for height in Array(1...12) + [16, 24] {
        driver.send(.resized(Rect(width: width, height: height)))
        let lines = driver.lines
        #expect(lines.count == height)
        #expect(lines.allSatisfy { $0.displayWidth == width })
      }
    }
    driver.send(.resized(Rect(width: 120, height: 40)))
    #expect(driver.screen == before)
  }

  @Test func tabsCanBeToldApartAtEveryWidth() throws {
    let box = try Sandbox()
    for index in 1...12 { try box.seed("Task \(index)") }
    #expect(BoardDriver(box, width: 24, height: 8).lines[1] == " Idea 12  P   S  A   D  ")
    for width in 24..<70 {
      let tabs = BoardDriver(box, width: width, height: 8).lines[1]
      #expect(tabs.contains(#/^ *I\D*\d* +P\D*\d* +S\D*\d* +A\D*\d* +D\D*\d* *$/#), "\(tabs)")
    }
  }

  @Test func aPanelStandsOutOnATerminalThatDoesNotTellItsBackground() throws {
    let box = try Sandbox()
    for status in Status.allCases { try box.seed("Task", status) }
    var board = BoardDriver(box, width: 120, height: 20, background: nil)
    board.perform("sync-details")
    let title = try #require(board.lines.firstIndex { $0.contains("  ╭─ Sync ") })
    #expect(board.lines[title - 1].dropFirst(38).prefix(44).allSatisfy { $0 == " " })
    let behind = board.app.draw().grid.rows[0][1].style
    #expect(behind == Style(.indexed(8), on: .standard))
  }

  @Test func cardsAgeOutWhileTheBoardIsOpen() throws {
    let box = try Sandbox { noon }
    try box.seed("Shipped", .done)
    var driver = BoardDriver(box)
    driver.send(.time(noon.adding(hours: 47)))
    #expect(driver.screen.contains("Shipped"))
    driver.send(.time(noon.adding(hours: 48)))
    #expect(!driver.screen.contains("Shipped"))
    #expect(driver.screen.contains("No open tasks"))
  }

  @Test func aCardShowsAtMostThreeLinesOfItsName() throws {
    let box = try Sandbox { noon }
    try box.seed(
      "Alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma", .readyForReview,
      type: .bug)
    let card = [
      "┏━ Orbit ━━━━━━━━━━━━━━━━━ T-1 ━┓", "┃ Alpha beta gamma delta        ┃", "┃ epsilon zeta eta theta iota   ┃",
      "┃ kappa lambda mu nu xi omicro… ┃", "┃  bug                  Review  ┃", "┗━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━┛",
    ]
    #expect(Array(BoardDriver(box, width: 33, height: 12).lines[3..<9]) == card)
  }

  @Test func aCardShowsItsPriorityANearDueDayAndItsChecklist() throws {
    let box = try Sandbox { noon }
    try box.seed("Far", metadata: ["due": "2026-02-16", "priority": "normal"])
    try box.seed("Soon", metadata: ["due": "2026-02-13", "priority": "low"])
    try box.seed("Late", description: "- [x] a\n- [ ] b", metadata: ["due": "2026-02-05", "priority": "P0"])
    var board = BoardDriver(box, width: 33, height: 18)
    board.perform("column-1")
    let cards = [
      "┏━ Orbit ━━━━━━━━━━━━━━━━━ T-3 ━┓", "┃ ▲▲ Late                       ┃", "┃  feature  3d late 1/2         ┃",
      "┗━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━┛",
      "╭─ Orbit ───────────────── T-1 ─╮", "│ Far                           │", "│  feature                      │",
      "╰───────────────────────────────╯",
      "╭─ Orbit ───────────────── T-2 ─╮", "│ ▽ Soon                        │", "│  feature  Fri                 │",
      "╰───────────────────────────────╯",
    ]
    #expect(Array(board.lines[3..<15]) == cards)
    #expect(board.app.nextTick == noon.adding(hours: 12))
  }

  @Test func helpListsEveryKeyOfTheTable() throws {
    let context = BoardDriver(try Sandbox()).app.context
    for section in KeySection.all {
      let text = HelpLayout(scope: section.scope, search: "", context: context).lines(width: 66).map(\.text).joined()
      for row in section.rows { #expect(text.contains(row.meaning.prefix(40))) }
    }
  }
}
