import SystemKit
import TransitDomain

/// Follows `docs/tutorial.md` in a real terminal, as a reader would.
package enum Tutorial {
  private static let divider: String = "-- next --"

  /// Returns the output that the page shows for each command, and the output that the command gave. Times and the hashes
  /// of merges are masked in both.
  /// - Parameter path: The PATH to find `transit` on, if not the test's own.
  package static func run(in box: Sandbox, path: String? = nil) throws -> (shown: [String], printed: [String]) {
    let steps = try steps()
    try box.write(".gitconfig", "[user]\nname = me\nemail = me@localhost\n")
    let commands = steps.map { "\($0.command)\necho '\(divider)'\n" }.joined()
    let script = try box.write(
      "tutorial.sh", "set -e\n" + (path.map { "PATH=\($0.asShellArgument)\n" } ?? "") + commands)
    let terminal = try Terminal(box, "bash \(script); echo $? > \(box.root)/status", width: 110, height: 200)
    guard try terminal.exitStatus() == 0 else { throw TestFailure("The tutorial failed:\n" + (try terminal.screen())) }
    let screen = try terminal.tmux(["capture-pane", "-p", "-S", "-"])
    let outputs = screen.split(separator: divider, omittingEmptySubsequences: false).dropLast()
    return (steps.map { masked($0.output) }, outputs.map { masked(String($0)) })
  }

  /// A `console` block has commands after `$`, each with its output. An `sh` block is pasted whole, and prints nothing.
  private static func steps() throws -> [(command: String, output: String)] {
    var steps: [(command: String, output: String)] = []
    for block in try Manual.page("docs/tutorial.md").matches(of: #/```(console|sh)\n(.*?)\n```/#.dotMatchesNewlines()) {
      guard block.1 == "console" else {
        steps.append((String(block.2), ""))
        continue
      }
      for line in String(block.2).lines {
        if line.hasPrefix("$ ") {
          steps.append((String(line.dropFirst(2)), ""))
        } else {
          steps[steps.count - 1].output += line + "\n"
        }
      }
    }
    guard !steps.isEmpty else { throw TestFailure("The tutorial has no commands") }
    return steps
  }

  private static func masked(_ output: String) -> String {
    output.trimmed.replacing(#/\d\d:\d\d/#, with: "TIME").replacing(#/as [0-9a-f]{7}/#, with: "as HASH")
  }
}
