import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

/// A verdict and its line comments apply to the code that was shown.
struct ExactCodeTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    for name in ["First", "Second"] { try box.seed(name) }
    try box.makeWorktree()
    try box.work(on: 1, in: "work", #"put fruit "$(printf 'apple\nbanana\ncherry')""#)
  }

  private func openDiff() -> BoardDriver {
    var board = BoardDriver(box)
    board.perform("inbox", "diff")
    return board
  }

  private func commentOnLastLine() {
    var board = openDiff()
    board.perform("bottom", "comment")
    board.type("Not this one")
    board.press(.enter)
  }

  @Test(arguments: ["approve", "merge"], ["put late", "echo late > late; git add -N late"])
  func codeThatArrivesWhileTheUserReadsNeedsTheKeyAgain(action: String, script: String) throws {
    var board = openDiff()
    try box.inFolder("work", script)
    let keys = action == "approve" ? "aa" : "&"
    board.type(keys)
    try board.see("The code has changed", "Changed meanwhile: 1 file", "+ late")
    #expect(try box.task(1).summary.status == .readyForReview)
    board.type(keys)
    let isRefused = action == "merge" && !script.hasPrefix("put")
    #expect(try box.task(1).summary.status == (isRefused ? .readyForReview : .done))
    #expect(try box.json("diff", "1")["changedSinceHandoff"] == .bool(isRefused))
  }

  @Test func aLineCommentOutlivesTheBoardAndFollowsItsLine() throws {
    commentOnLastLine()
    try box.inFolder("work", "sed -i '1i one\\ntwo' fruit")
    var board = openDiff()
    let row = try #require(board.lines.firstIndex { $0.contains("Not this one") })
    #expect(board.lines[row - 1].contains("cherry"))
    board.perform("send-back")
    board.press(.enter)
    #expect(try box.task(1).comments.last?.text == "- `fruit:5` Not this one")
    #expect(try box.workspace.review.drafts().isEmpty)
  }

  @Test func aCommentWhoseLineIsGoneQuotesIt() throws {
    commentOnLastLine()
    try box.inFolder("work", "sed -i 's/cherry/date/' fruit")
    _ = openDiff()
    try box.transit("send-back", "1", "-c", "See the line")
    #expect(try box.task(1).comments.last?.text.hasSuffix(#"(on the earlier line "cherry") Not this one"#) == true)
  }

  @Test func aCommentBelongsToOneHandoff() throws {
    commentOnLastLine()
    try box.inFolder("work", "put more; transit move 1 ready-for-review -c Again --author bot")
    var board = BoardDriver(box)
    board.perform("inbox")
    try board.see("for an earlier handoff", "Not this one")
    board.perform("approve")
    #expect(try box.task(1).comments.last?.text == "Again")
  }

  @Test func anApprovedTaskSaysNotMergedAndMarkedTasksMergeInTurn() throws {
    try box.work(on: 2, in: "work", "git checkout -qb next; put second")
    var board = BoardDriver(box)
    board.type("iaa")
    try board.see("Not merged", "▸ T-2")
    board.perform("back", "mark-all", "merge")
    try board.seeNo("Not merged")
    #expect(
      try box.inFolder("orbit", "git log --first-parent --format=%s") == "Merge T-2: Second\nMerge T-1: First\nStart")
  }
}
