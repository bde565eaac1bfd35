import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

struct UndoPropertyTests {
  /// All that the user can see of the tasks and projects.
  private func state(of box: Sandbox) throws -> [String] {
    let tasks = try box.workspace.tasks.query(TaskSearch()).map { listed in
      let record = try box.workspace.tasks.detail(.id(listed.task.id)).task
      return "\(record.summary.fields) \(record.comments.map(\.text))"
    }
    return try tasks + box.workspace.projects.list(includingArchived: true).map { "\($0.project.fields)" }
  }

  private func run(_ words: String, on board: inout BoardDriver) {
    board.type(":" + words)
    board.press(.enter)
  }

  private func change(_ board: inout BoardDriver, _ dice: inout Dice, word: String) {
    switch dice.below(14) {
    case 0: board.press(["n"] + word.map(Key.character) + [.enter])
    case 1: board.press(["c"] + word.map(Key.character) + [.enter])
    case 2: board.press(["e"] + word.map(Key.character) + [.enter])
    case 3: board.press(dice.pick(["H", "L"]))
    case 4: board.press(dice.pick(["<", ">"]))
    case 5: board.press(dice.pick(["x", "D"]))
    case 6: board.press(.delete)
    case 7: board.press("A")
    case 8: board.press("M", dice.pick(["L", "x", .delete]))
    case 9:
      run("new project", on: &board)
      board.press(word.map(Key.character) + [.enter])
    case 10:
      run("delete comment", on: &board)
      if board.front == .menu { board.press(.enter) }
    case 11:
      run("edit comment", on: &board)
      if board.front == .menu { board.press(.enter) }
      if board.front == .form { board.press(word.map(Key.character) + [.enter]) }
    case 12: board.press(",", "j", dice.pick(["x", .delete]), .escape)
    default:
      run("theme", on: &board)
      board.press("j", .enter)
    }
    board.pass(milliseconds: 3000)
    while board.front != .board { board.press(board.front == .discard ? "y" : .escape) }
  }

  @Test(arguments: 0..<12) func eachUndoTakesBackExactlyTheLatestStep(seed: Int) throws {
    let box = try Sandbox()
    for name in ["One", "Two", "Three", "Four"] { try box.seed(name) }
    try box.workspace.tasks.update(.number(4), TaskEdit(comment: "Earlier"), by: me)
    var board = BoardDriver(box)
    var dice = Dice(seed: seed)
    var before: [[String]] = []
    for step in 0..<20 {
      for _ in 0..<3 { board.press(dice.pick(["h", "l", "j", "k"])) }
      if board.selected == nil { board.press("1") }
      let earlier = try state(of: box)
      let count = board.app.context.features.history.undoable.count
      if board.selected == nil { board.press("n", "x", .enter) } else { change(&board, &dice, word: "w\(step)") }
      let added = board.app.context.features.history.undoable.count - count
      try #require(
        try added == 1 || (added == 0 && state(of: box) == earlier),
        "Step \(step) was not recorded once:\n\(board.screen)")
      if added == 1 { before.append(earlier) }
    }
    #expect(before.count >= 10)
    for expected in before.reversed() {
      board.pass(milliseconds: 3000)
      board.perform("undo")
      try #require(try state(of: box) == expected, "\(board.screen)")
      #expect(
        board.messageRow.contains("Undone") || board.messageRow.contains("Cannot undo the theme"), "\(board.messageRow)"
      )
    }
    board.perform("undo")
    try board.see("Nothing to undo.")
  }
}
