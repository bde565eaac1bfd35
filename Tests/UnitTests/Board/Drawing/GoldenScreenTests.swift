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

    var testDescription: String { name }
  }

  private static let sizes: [Rect] = [
    Rect(width: 120, height: 32), Rect(width: 80, height: 24), Rect(width: 50, height: 20),
  ]

  static let scenes: [Scene] = [
    Scene("board") { $0.perform("column-4") },
    Scene("board-empty", hasTasks: false) { _ in },
    Scene("board-carrying") { $0.perform("column-4", "pick-up", "left") },
    Scene("board-moved") { $0.perform("column-1", "move-right") },
    Scene("board-search") { board in
      board.perform("search")
      board.type("retry")
    },
    Scene("board-search-without-match") { board in
      board.perform("search")
      board.type("zz")
      board.perform("keep-search")
    },
    Scene("board-damaged") { board in
      try File(board.box.journal, .update).write(Array("damage".utf8), at: 900)
      board.send(.storeChanged)
    },
    Scene("board-one-line") { $0.perform("one-line", "column-4", "mark") },
    Scene("board-marked") { $0.perform("column-1", "mark") },
    Scene("board-query-offers") { board in
      board.perform("search")
      board.type("priority:")
    },
    Scene("board-query-mistake") { board in
      board.perform("search")
      board.type("status:idae")
    },
    Scene("table") { $0.perform("table", "top", "down", "mark") },
    Scene("palette") { board in
      board.perform("palette")
      board.type("pri")
    },
    Scene("form-status") { $0.perform("column-4", "status") },
    Scene("form-bulk") { $0.perform("mark-all", "edit") },
    Scene("filter") { $0.perform("filter", "tick", "down", "down") },
    Scene("detail") { $0.perform("column-4", "open") },
    Scene("detail-abandoned") { $0.perform("column-5", "bottom", "open", "bottom") },
    Scene("form-add") { $0.perform("add", "submit") },
    Scene("form-edit") { $0.perform("column-4", "edit", "previous-field", "previous-field", "previous-field") },
    Scene("form-comment") { board in
      board.perform("column-4", "comment")
      board.type("OK")
    },
    Scene("form-project") { $0.perform("settings", "change-setting", "next-field", "next-field") },
    Scene("form-remote") { $0.perform("settings", "bottom", "change-setting") },
    Scene("question-discard") { board in
      board.perform("add")
      board.type("x")
      board.perform("cancel")
    },
    Scene("question-conflict") { board in
      board.perform("column-4", "edit")
      board.type("!")
      try board.box.workspace.tasks.update(.number(1), TaskEdit(name: "Retry twice"), by: agent)
      board.perform("submit")
    },
    Scene("needs-project", hasTasks: false) { $0.perform("add") },
    Scene("help") { $0.perform("help") },
    Scene("sync") { $0.perform("sync-details") },
    Scene("settings") { $0.perform("settings") },
    Scene("settings-with-remote") { board in
      try board.box.workspace.settings.update { $0.remote = "git@example.com:me/tasks.git" }
      board.send(.storeChanged)
      board.perform("settings", "bottom")
    },
    Scene("completed") { $0.perform("completed", "down") },
    Scene("completed-search") { board in
      board.perform("completed", "search")
      board.type("old")
    },
    Scene("agents") { board in
      try board.elsewhere { box in
        for (number, name) in [(2, "codex"), (3, "claude-code")] {
          try box.claim(number, as: name, activity: "running the tests")
        }
        try box.ask("Which port?", on: 3, as: "claude-code")
        try box.respond(.queue, 4, 5)
      }
      board.perform("agents")
    },
    Scene("report") { $0.perform("completed", "report") },
    Scene("board-agents") { board in
      try board.elsewhere(addAgents)
      board.perform("column-4")
    },
    Scene("board-docked") { $0.perform("column-4", "dock") },
    Scene("inbox") { board in
      try board.elsewhere(addAgents)
      board.perform("inbox")
    },
    Scene("inbox-empty", hasTasks: false) { $0.perform("inbox") },
    Scene("form-send-back") { $0.perform("column-4", "send-back") },
    Scene("log") { $0.perform("log", "log-scope") },
    Scene("log-summary") { $0.perform("log") },
    Scene("diff") { board in
      try board.elsewhere { box in
        try box.edit(1, TaskEdit(metadata: ["git.worktree": box.makeWorktree()]))
        try box.write("work/retry.txt", "one\ntwo more words here\nthree\n")
      }
      board.perform("column-4", "diff", "down", "comment")
      board.type("Why more?")
      board.perform("submit")
    },
  ]

  @Test(arguments: scenes) func everyViewLooksAsRecorded(scene: Scene) throws {
    var text = ""
    for size in Self.sizes {
      // A path of fixed length, so that a message that names a file always wraps in the same place.
      let box = try Sandbox(temporaryFolder: "/tmp") { noon }
      if scene.hasTasks { try Self.fill(box) }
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

  static func fill(_ box: Sandbox) throws {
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
