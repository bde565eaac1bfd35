import TerminalKit
import TestSupport
import Testing
import TransitDomain

@testable import TransitBoard

struct ConfigurationTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Second")
    try box.seed("First")
  }

  private func read(_ text: String) throws -> Configuration {
    Configuration(path: try box.write("home/config.yml", text))
  }

  @Test func hintsHelpAndPaletteShowThePersonsOwnKeys() throws {
    var board = BoardDriver(box)
    try board.elsewhere {
      try $0.write("home/config.yml", "\u{FEFF}keys:\r\n  add: [e, ctrl-n]\r\n  move-right: \">\"\r\n  quit: []\r\n")
    }
    try board.see("Reloaded config.yml.")
    board.perform("top")
    #expect(board.hints.hasPrefix(" e add  enter open  H/> move  D done  del delete"))
    #expect(board.lines[0].contains("e Add"))
    board.press("n", "q", ">", .control("n"))
    try board.see("New task")
    #expect(try box.task(2).summary.status == .planning)
    #expect(!board.app.isQuitting)
    board.perform("cancel", "help")
    #expect(board.screen.contains(#/e C-n +add a task/#))
    board.perform("back", "palette")
    board.type("add")
    #expect(board.screen.contains(#/add a task +e /#))
    board.press(.control("u"))
    board.type("edit")
    board.perform("run-action")
    try board.see("Edit T-2")
  }

  @Test(arguments: [
    ("keys:\n  add: N\n  ad: x\n", "line 3: There is no action \"ad\". Did you mean \"add\"?"),
    ("keys:\n  add: [N\n  edit: E\n", "line 2"), ("keys:\n\tadd: N\n", "line 2: This line is indented with a tab"),
    ("keys: [add]\n", "line 1"),
    ("keys:\n  add: entre\n", "Did you mean \"enter\"?"), ("keys:\n  add: C-i\n", "line 2: \"C-i\" is not a key"),
    ("keys:\n  add: !\n", "in quotes"), ("keys:\n  add: N\n  edit: N\n", "line 3: \"N\" is given to both add and edit"),
    ("keys:\n  add: N\n  add: A\n", "line 3: \"add\" appears twice"),
    ("keys:\n  save: w\n", "text fields use that key"),
    ("\nkey:\n  add: N\n", "line 2: There is no setting \"key\". Did you mean \"keys\"?"), ("a: &x [*x]\n", "alias"),
    ("keys:\n  add: N\n---\nkeys: {}\n", "second document"), (String(repeating: "[", count: 100), "64 levels"),
  ])
  func aMistakeIsNamedByLineAndTheBoardOpensOnTheDefaults(text: String, problem: String) throws {
    let configuration = try read(text)
    #expect(configuration.problem?.contains(problem) == true, "\(configuration.problem ?? "")")
    #expect(configuration.keymap == Keymap())
    var board = BoardDriver(box, width: 200)
    try board.see(problem, "First")
    board.press("n")
    try board.see("New task")
  }

  @Test func aSettingOfALaterVersionIsLeftOutAndSaidSo() throws {
    let configuration = try read("weather: fine\nkeys:\n  add: N\n")
    #expect(configuration.keymap.keys(for: .add) == ["N"])
    #expect(configuration.problem?.contains("line 1") == true)
  }

  @Test func everyLineOfTheStarterCanBeTakenOutOfItsComment() throws {
    #expect(try read(Configuration.starter).problem == nil)
    let configuration = try read(Configuration.starter.replacing("\n  # ", with: "\n  "))
    #expect(configuration.problem == nil)
    for action in BoardView.columnKeys.section.actions {
      #expect(configuration.keymap.keys(for: action) == action.defaultKeys)
    }
  }

  @Test(arguments: ["оДт", "ξΛν", "ｊＬｎ"]) func keysWorkUnderOtherLayoutsAndTextStaysAsTyped(keys: String) throws {
    var board = BoardDriver(box)
    board.type(keys + keys)
    board.perform("submit")
    #expect(try box.task(1).summary.status == .planning)
    #expect(try box.task(3).summary.name == keys)
  }

  @Test func aSemicolonQuitsOnlyUnderAGreekLayout() {
    var board = BoardDriver(box)
    board.type("ξj;")
    #expect(!board.app.isQuitting)
    board.type("κ;")
    #expect(board.app.isQuitting)
  }
}
