import TerminalKit
import TestSupport
import Testing
import TransitDomain

@testable import TransitBoard

struct ViewTests {
  private static let views: [(keys: [Key], sign: String)] = [
    ([], "Launch"), ([" ", "l"], "║"), (["/", "a"], "/ a"), (["f"], "Projects"), (["n", .enter], "blank"),
    ([.enter], "Timeline"),
    (["e", .backTab], "Metadata"), (["c", "x", .escape], "Discard"), (["?"], "Keys"), ([","], "General"),
    ([",", .enter], "Colour"),
    (["v"], "Today"), (["v", "r"], "Done per week"), (["R"], "No remote"), (["t", "m"], "1 marked"), (["z"], "Launch"),
    ([":"], "Actions"), (["i"], "Inbox"), (["w"], "Log"), (["p"], "Created"), (["d"], "no checkout"), (["s"], "Note"),
    (["M", "e"], "various"), (["/", "i", "s", ":", "x"], "not a state"),
  ]

  @Test(arguments: views.indices) func everyViewDrawsAtEverySize(index: Int) throws {
    let box = try Sandbox()
    try box.seed("🚀 Launch 写作业 with a long name", description: "Two\nlines", metadata: ["git.branch": "main"])
    for status in Status.allCases.dropFirst() { try box.seed("Task", status, project: "写作业", type: .documentation) }
    var driver = BoardDriver(box)
    driver.press(["1"] + Self.views[index].keys)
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
    #expect(BoardDriver(box, width: 24, height: 8).lines[1] == "I12 P0  S0 Active 0  D0 ")
    for width in 24..<100 {
      let tabs = BoardDriver(box, width: width, height: 8).lines[1]
      #expect(tabs.contains(#/^ *I\D*\d* +P\D*\d* +S\D*\d* +A\D*\d* +D\D*\d* *$/#), "\(tabs)")
    }
  }

  @Test func aPanelStandsOutOnATerminalThatDoesNotTellItsBackground() throws {
    let box = try Sandbox()
    for status in Status.allCases { try box.seed("Task", status) }
    var board = BoardDriver(box, width: 120, height: 20, background: nil)
    board.press("f")
    let title = try #require(board.lines.firstIndex { $0.contains("  ╭─ Filter ") })
    #expect(board.lines[title - 1].dropFirst(38).prefix(44).allSatisfy { $0 == " " })
    let behind = board.app.draw().grid.rows[0][1].style
    #expect(behind == Style(.rgb(RGB(0x8A8A8A)), on: .standard))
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
      "┃ kappa lambda mu nu xi omicro… ┃", "┗━ bug ━━━━━━━━━━━━━━━━ Review ━┛",
    ]
    #expect(Array(BoardDriver(box, width: 33, height: 12).lines[3..<8]) == card)
  }

  @Test func aCardShowsItsPriorityANearDueDayAndItsChecklist() throws {
    let box = try Sandbox { noon }
    try box.seed("Far", metadata: ["due": "2026-02-16", "priority": "normal"])
    try box.seed("Soon", metadata: ["due": "2026-02-13", "priority": "low"])
    try box.seed("Late", description: "- [x] a\n- [ ] b", metadata: ["due": "2026-02-05", "priority": "P0"])
    var board = BoardDriver(box, width: 33, height: 14)
    board.press("1")
    let cards = [
      "┏━ Orbit ━━━━━━━━━━━━━━━━━ T-3 ━┓", "┃ ▲▲ Late                       ┃", "┗━ feature  3d late  1/2 ━━━━━━━┛",
      "╭─ Orbit ───────────────── T-2 ─╮", "│ ▽ Soon                        │", "╰─ feature  Fri ────────────────╯",
      "╭─ Orbit ───────────────── T-1 ─╮", "│ Far                           │", "╰─ feature ─────────────────────╯",
    ]
    #expect(Array(board.lines[3..<12]) == cards)
    #expect(board.app.nextTick == noon.adding(hours: 12))
  }

  @Test func helpListsEveryKeyOfTheTable() throws {
    var driver = BoardDriver(try Sandbox(), height: 300)
    driver.press(["?"])
    for row in KeySection.all.flatMap(\.rows) { try driver.see(Keymap().spelling(of: row), row.meaning) }
  }
}
