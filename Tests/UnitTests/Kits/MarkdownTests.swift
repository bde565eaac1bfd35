import TerminalKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain
import TransitPresentation

struct MarkdownTests {
  private func lines(_ text: String, width: Int = 24) -> [Line] {
    MarkdownLayout.rows(of: text, palette: Palette(theme: .dark, depth: .indexed), width: width).map(\.line)
  }

  @Test(arguments: [
    ("# Title\n\nSome *soft* and **hard** words", ["Title", "Some soft and hard words"]),
    (
      "- one item that is too long for a line\n  - inner", ["• one item that is too", "  long for a line", "  • inner"]
    ),
    ("9. nine\n10. ten", ["9.  nine", "10. ten"]), ("- [ ] open [x]\n- [X] done", ["☐ open [x]", "✓ done"]),
    ("> quoted\n> twice", ["│ quoted", "│ twice"]), ("```\nif x {\n\ty\n}\n```", ["  if x {", "      y", "  }"]),
    ("| a | n |\n|---|--:|\n| long | 10 |", ["a    │  n", "─────┼───", "long │ 10"]),
    ("<b>x</b> &amp; ~~y~~ ~z~", ["x & y ~z~"]), ("one\r\ntwo", ["one", "two"]),
    ("Press <kbd>q</kbd>.<br>\nAn Array<Int>", ["Press q.", "An Array<Int>"]),
    ("| a | b |\n|---|---|\n| x<br/>y | z |", ["a │ b", "──┼──", "x │ z", "y │  "]),
    ("<details>\n<summary>Log</summary>\n\nIt *failed*\n\n</details>\n\nEnd", ["▸ Log", "", "It failed", "", "End"]),
    ("<table>\n<tr><td>a</td> <td>b &lt; c</td></tr>\n<tr><td>d</td></tr></table>", ["a │ b < c", "d"]),
    ("[^why]: It is slow\n\nCache it[^why]", ["Cache it[1]", "", "[1] It is slow"]),
  ]) func markdownIsLaidOut(text: String, expected: [String]) { #expect(lines(text).map(\.text) == expected) }

  @Test func onlyWebLinksAreLinks() {
    let text =
      "[a](https://example.com/é) [b](javascript:x()) <file:///etc/passwd> [c](https://example.com/&#27;]0;x) http://example.com"
    let line = lines(text, width: 200)[0]
    #expect(line.spans.compactMap(\.style.link?.address) == ["https://example.com/%C3%A9", "http://example.com"])
    #expect(line.text.contains("b (javascript:x()) file:///etc/passwd"))
    #expect(!line.rendered(colored: true).contains("\u{1B}]0"))
  }

  @Test(arguments: [">", "- ", "*a "]) func whatIsNestedTenThousandDeepIsShownPlainly(mark: String) {
    let text =
      String(repeating: mark, count: 10_000) + "core" + (mark == "*a " ? String(repeating: " a*", count: 10_000) : "")
    #expect(lines(text, width: 80).map(\.text) == text.wrapped(to: 80))
  }

  @Test func runsOfSmallEditsFoldAndTheLogGoesNewestFirst() throws {
    let clock = Shared(noon)
    let box = try Sandbox { clock.value }
    try box.seed("First")
    try box.seed("Second")
    for step in 1...4 {
      clock.update { $0 = $0.adding(hours: 1) }
      try box.edit(1, TaskEdit(metadata: ["k\(step % 2)": "\(step)"]))
    }
    #expect(try box.workspace.tasks.activity(limit: 2).map(\.item.headline) == ["4 edits of k1, k0", "Created"])
    #expect(
      try box.workspace.tasks.activity(since: noon.adding(hours: 3), limit: 9).map(\.item.headline) == [
        "Changed k0", "Changed k1",
      ])
  }
}
