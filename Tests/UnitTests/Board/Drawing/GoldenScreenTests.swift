import SystemKit
import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

/// Every view, wide and narrow, against its file in `Tests/Golden`. `make golden` records them anew.
struct GoldenScreenTests {
  struct Scene: CustomTestStringConvertible {
    let name: String
    let hasTasks: Bool
    let play: @Sendable (inout BoardDriver) throws -> Void

    init(_ name: String, hasTasks: Bool = true, play: @escaping @Sendable (inout BoardDriver) throws -> Void) {
      self.name = name
      self.hasTasks = hasTasks
      self.play = play
    }

    init(_ name: String, hasTasks: Bool = true, keys: Key...) {
      self.init(name, hasTasks: hasTasks) { $0.press(keys) }
    }

    var testDescription: String { name }
  }

  private static let sizes: [Rect] = [
    Rect(width: 120, height: 32), Rect(width: 80, height: 24), Rect(width: 50, height: 20),
  ]

  private static let scenes: [Scene] = [
    Scene("board", keys: "4"),
    Scene("board-empty", hasTasks: false) { _ in },
    Scene("board-carrying", keys: "4", " ", "h"),
    Scene("board-moved", keys: "1", "L"),
    Scene("board-search", keys: "/", "r", "e", "t", "r", "y"),
    Scene("board-search-without-match", keys: "/", "z", "z", .enter),
    Scene("board-damaged") { board in
      try File(board.box.journal, .update).write(Array("damage".utf8), at: 900)
      board.send(.storeChanged)
    },
    Scene("board-one-line", keys: "z", "4", "m"),
    Scene("board-marked", keys: "1", "m"),
    Scene("board-query-offers") { $0.type("/priority:") },
    Scene("board-query-mistake") { $0.type("/status:idae") },
    Scene("table", keys: "t", "g", "j", "m"),
    Scene("palette", keys: ":", "p", "r", "i"),
    Scene("form-status", keys: "4", "s"),
    Scene("form-bulk", keys: "M", "e"),
    Scene("filter", keys: "f", " ", "j", "j"),
    Scene("detail", keys: "4", .enter),
    Scene("detail-abandoned", keys: "5", "G", .enter, "G"),
    Scene("form-add", keys: "n", .enter),
    Scene("form-edit", keys: "4", "e", .backTab, .backTab, .backTab),
    Scene("form-comment", keys: "4", "c", "O", "K"),
    Scene("form-project", keys: ",", .enter, .tab, .tab),
    Scene("form-remote", keys: ",", "G", .enter),
    Scene("question-discard", keys: "n", "x", .escape),
    Scene("question-conflict") { board in
      board.press(["4", "e", "!"])
      try board.box.workspace.tasks.update(.number(1), TaskEdit(name: "Retry twice"), by: agent)
      board.press([.enter])
    },
    Scene("needs-project", hasTasks: false, keys: "n"),
    Scene("help", keys: "?"),
    Scene("sync", keys: "R"),
    Scene("settings", keys: ","),
    Scene("settings-with-remote") { board in
      try board.box.workspace.settings.update { $0.remote = "git@example.com:me/tasks.git" }
      board.send(.storeChanged)
      board.press([",", "G"])
    },
    Scene("completed", keys: "v", "j"),
    Scene("completed-search", keys: "v", "/", "o", "l", "d"),
    Scene("report", keys: "v", "r"),
    Scene("board-agents") { board in
      try board.elsewhere(addAgents)
      board.press("4")
    },
    Scene("board-docked", keys: "4", "p"),
    Scene("inbox") { board in
      try board.elsewhere(addAgents)
      board.press("i")
    },
    Scene("inbox-empty", hasTasks: false, keys: "i"),
    Scene("form-send-back", keys: "4", "b"),
    Scene("log", keys: "w"),
    Scene("diff") { board in
      try board.elsewhere { box in
        try box.edit(1, TaskEdit(metadata: ["git.worktree": box.makeWorktree()]))
        try box.write("work/retry.txt", "one\ntwo more words here\nthree\n")
      }
      board.type("4djcWhy more?")
      board.press(.enter)
    },
  ]

  @Test(arguments: scenes) func everyViewLooksAsRecorded(scene: Scene) throws {
    var text = ""
    for size in Self.sizes {
      // A path of fixed length, so that a message that names a file always wraps in the same place.
      let box = try Sandbox(temporaryFolder: "/tmp") { noon }
      if scene.hasTasks { try fill(box) }
      var board = BoardDriver(box, width: size.width, height: size.height)
      try scene.play(&board)
      let screen = board.screen.replacing(String(box.root.suffix(6)), with: "XXXXXX")
      text += "=== \(size.width) by \(size.height)\n\(screen.replacing(#/ +(?=\n|$)/#, with: ""))\n"
    }
    let path = "\(Sandbox.repository)/Tests/Golden/\(scene.name).txt"
    if Environment["RECORD_GOLDEN"] != nil { try File(path, .replace).write(text) }
    let isAsRecorded = try text == Manual.page("Tests/Golden/\(scene.name).txt")
    #expect(isAsRecorded, "\(scene.name) has changed. If that is meant, run `make golden`. It is now:\n\(text)")
  }

  private static func addAgents(to box: Sandbox) throws {
    try box.claim(2, as: "claude-code", activity: "running the tests")
    try box.claim(5, as: "codex")
    try box.ask("Nightly or on merge?", choices: ["Nightly", "On merge"], on: 5, as: "codex")
    try box.respond(.queue, 6)
  }

  private func fill(_ box: Sandbox) throws {
    try box.seed(
      "Retry failed phases", .inProgress, type: .bug, description: "A rate limit ends the run.\n\nTry three times.",
      metadata: ["git.branch": "retry", "ci.build": "1287", "priority": "high", "milestone": "Beta"], hoursAgo: 5)
    try box.workspace.tasks.update(
      .number(1), TaskEdit(status: .readyForReview, comment: "Please check the backoff."), by: agent)
    try box.seed("Keep comments when renumbering", .inProgress, project: "Rune", hoursAgo: 6)
    try box.seed("Seed each preview", .readyForImplementation, project: "Harbor", type: .documentation, hoursAgo: 2)
    try box.seed("Describe streams", .spec, project: "Rune", type: .documentation, hoursAgo: 8)
    try box.seed("Compare formats", .planning, project: "Harbor", type: .research, hoursAgo: 40)
    try box.seed(
      "Prune old images", project: "Harbor", type: .chore,
      metadata: ["priority": "urgent", "due": "2026-02-06", "labels": "ops"], hoursAgo: 31)
    try box.seed("An editor plugin", project: "Rune", hoursAgo: 14)
    try box.seed("Bump the toolchain", .done, project: "Rune", type: .chore, hoursAgo: 3)
    try box.seed("Web dashboard", .abandoned, hoursAgo: 20)
    try box.seed("Old retry fix", .done, type: .bug, hoursAgo: 240)
  }
}
