import SystemKit
import TransitDomain

/// One of the manual's two paths, which it follows in a real terminal as a reader would.
///
/// Each row of the page's tables is a step. Its first cell lists the keys, and its second has in bold what the screen then shows.
package struct Tutorial {
  private static let keyNames: [String: String] = ["Enter": "Enter", "Esc": "Escape"]

  private let lines: [String]
  /// The shell commands that open the board: the page's own block, or else just the program.
  package let opening: String

  package init(_ name: String) throws {
    let page = try Manual.page("docs/\(name).md")
    lines = page.lines
    opening = page.firstMatch(of: #/```sh\n(.*?)\n```/#.dotMatchesNewlines()).map { String($0.1) } ?? "transit"
  }

  /// Returns a command that opens the board in a sandbox.
  /// - Parameter path: The PATH to use, if not the test's own.
  package func command(in box: Sandbox, path: String? = nil) throws -> String {
    try box.write(".gitconfig", "[user]\nname = me\nemail = me@localhost\n")
    let script = "set -e\n" + (path.map { "PATH=\($0.asShellArgument)\n" } ?? "") + opening + "\n"
    return "bash \(try box.write("tutorial.sh", script)); echo $? > \(box.root)/status"
  }

  /// Takes each step, and returns how many there were.
  /// - Parameter atPicture: Gets the name of each picture of the page, when the screen is as the picture shows it.
  @discardableResult
  package func follow(on screen: Terminal, atPicture: (String) throws -> Void = { _ in }) throws -> Int {
    try screen.see("q quit")
    var count = 0
    for line in lines {
      if let picture = line.firstMatch(of: #/^!\[.*\]\((.*)\)/#) { try atPicture(String(picture.1)) }
      let cells = line.split(separator: " | ")
      let texts = line.matches(of: #/\*\*(.*?)\*\*/#).map { String($0.1) }
      guard line.hasPrefix("| "), cells.count == 2, cells[0] != "| Press" else { continue }
      guard !texts.isEmpty else { throw TestFailure("The step says nothing in bold: " + line) }
      for step in cells[0].dropFirst(2).split(separator: ", ").map(String.init) { try take(step, on: screen) }
      for text in texts { try screen.see(text) }
      count += 1
    }
    return count
  }

  private func take(_ step: String, on screen: Terminal) throws {
    let quoted = step.split(separator: "`").last.map(String.init) ?? ""
    // The board refuses a verdict in the moment after its item has appeared, and then does not offer the key.
    if ["`a`", "`b`", "`&`"].contains(step) {
      try screen.wait("the key \(step)") { $0.contains("  \(quoted) ") || $0.contains("\n \(quoted) ") }
    }
    let before = try screen.screen()
    try Self.keyNames[step].map { try screen.press($0) } ?? screen.type(quoted)
    try screen.wait("an effect of \(step)") { $0 != before }
  }
}
