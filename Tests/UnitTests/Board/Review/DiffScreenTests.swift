import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain
import TransitPresentation

@testable import TransitBoard

struct DiffScreenTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Retry", metadata: ["import.id": "old-17", "owner": "Sam"])
    try box.edit(1, TaskEdit(metadata: ["git.worktree": box.makeWorktree()]))
  }

  /// Opens the diff between the files that two scripts write.
  private func diff(from before: String, to after: String) throws -> BoardDriver {
    try box.shell("cd orbit && \(before) && git add . && git commit -qm Before").succeeded()
    try box.shell("cd work && git merge -q main && \(after)").succeeded()
    var board = BoardDriver(box, width: 100, height: 40)
    board.perform("diff")
    return board
  }

  @Test func oneKeyShowsMoreLinesAndKeepsTheCursorOnItsLine() throws {
    var board = try diff(from: "seq -f 'line %g.' 200 > a", to: "sed -i 's/^line 100.$/changed/' a")
    try board.seeNo("line 104.")
    board.perform("more-context")
    try board.see("line 115.", "+ changed")
    try board.seeNo("line 116.")
    board.perform("more-context")
    try board.see("line 116.", "+ changed", "Showing whole files")
    board.perform("more-context")
    try board.seeNo("line 104.")
  }

  @Test func invisibleDifferencesAreSpelledOut() throws {
    let board = try diff(
      from: #"printf 'a\n' > 1; printf 'y\n' > 2; printf 'caf\xe9\n' > 3; printf '\tgo on\n' > 4"#,
      to:
        #"printf 'a\r\n' > 1; printf y > 2; printf 'caf\xe8\n' > 3; printf '  go\xc2\xa0on \n' > 4; printf 'z\r\n' > 5"#
    )
    try board.see("+ a^M", "+ y  No newline at end of file", "- caf<E9>", "+ caf<E8>", "- →   go on")
    try board.see("+   go<U+00A0>on·", "+1 −0  CRLF")
    try board.seeNo("z^M")
  }

  @Test(arguments: [200, 450, 5000]) func aChangeFarToTheRightIsInView(count: Int) throws {
    var board = try diff(from: "seq -s ', ' \(count) > a", to: "sed -i 's/ \(count - 20),/ X,/' a")
    try board.see("X")
    board.perform("wrap")
    try board.seeNo("X", "↪")
    board.perform("search")
    board.type("x,")
    board.perform("keep-search")
    try board.see("X")
  }

  @Test func pagingThroughWrappedLinesSkipsNone() throws {
    var board = try diff(from: "touch a", to: "for n in $(seq 60); do echo \"<$n> $(seq -s ' ' 70)\"; done > a")
    var seen = board.screen
    for _ in 1...8 {
      board.perform("page-down")
      seen += board.screen
    }
    #expect((1...60).allSatisfy { seen.contains("<\($0)>") })
  }

  @Test func changedLinesAreNormalTextOnATint() throws {
    let board = try diff(from: "echo old > a", to: "echo new > a")
    let cells = try ["- old", "+ new"].map { text in
      try board.app.draw().grid.rows[#require(board.lines.firstIndex { $0.contains(text) })][60].style
    }
    #expect(Set(cells.map(\.background) + [board.app.context.palette.base.background]).count == 3)
  }

  @Test func theHighlighterFindsKeywordsAndGivesUpOnASilentProgram() throws {
    let runs = try SyntaxHighlighter.installed.runs(in: ["return 1 # one"], of: "--help/-a b.py")
    #expect(
      runs?.first?.prefix(2) == [SyntaxRun(range: 0..<6, syntax: .keyword), SyntaxRun(range: 7..<8, syntax: .constant)])
    let silent = try box.write("silent", "#!/bin/sh\nexec sleep 600\n")
    try box.shell("chmod +x silent").succeeded()
    #expect(try SyntaxHighlighter(programs: [silent], timeout: .milliseconds(50)).runs(in: ["a"], of: "a.py") == nil)
  }

  @Test func aReviewShowsCommitsAndFilesFirstAndFoldsBookkeeping() throws {
    try box.shell("cd work && touch a b c d e last.txt && git add . && git commit -qm 'Add the files'").succeeded()
    try box.handOver(1, note: "Have a look", as: "codex")
    var board = BoardDriver(box)
    board.perform("inbox")
    let rows = ["Add the files", "2 more files", "Have a look"].map { text in
      board.lines.firstIndex { $0.contains(text) } ?? -1
    }
    #expect(rows == rows.sorted() && rows[0] >= 0)
    try board.see("Sam", "3 more details")
    try board.seeNo("old-17", "last.txt")
    board.perform("unfold")
    try board.see("old-17", "last.txt")
    #expect(try box.transit("show", "1").contains("old-17"))
  }
}
