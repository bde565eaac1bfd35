import SystemKit
import TransitDomain

/// A real terminal: a tmux server of its own, with one pane.
package final class Terminal {
  private let sandbox: Sandbox
  private let socket: String

  /// Opens the board and waits for its first frame.
  package static func board(_ sandbox: Sandbox, width: Int = 120, height: Int = 40, with extra: [String: String] = [:])
    throws -> Terminal
  {
    let terminal = try Terminal(sandbox, "transit; echo $? > status", width: width, height: height, with: extra)
    try terminal.see("q quit")
    return terminal
  }

  /// Opens an interactive shell and waits for its prompt.
  package static func shell(_ sandbox: Sandbox, width: Int = 120) throws -> Terminal {
    let terminal = try Terminal(sandbox, "PS1='prompt> ' exec bash --norc --noprofile", width: width)
    try terminal.see("prompt>")
    return terminal
  }

  package init(
    _ sandbox: Sandbox, _ command: String, width: Int = 120, height: Int = 40, with extra: [String: String] = [:]
  ) throws {
    self.sandbox = sandbox
    socket = "\(sandbox.root)/\(UUID().text.prefix(6))"
    let settings = [
      "status off", "remain-on-exit on", "default-terminal tmux-256color", "focus-events on",
    ]
    let configuration = try sandbox.write("tmux.conf", settings.map { "set -g \($0)\n" }.joined())
    let variables = extra.flatMap { ["-e", "\($0.key)=\($0.value)"] }
    try tmux(
      ["-u", "-f", configuration, "new", "-d", "-c", sandbox.root, "-x", "\(width)", "-y", "\(height)"] + variables + [
        command
      ])
  }

  deinit { _ = try? tmux(["kill-server"]) }

  @discardableResult
  package func tmux(_ arguments: [String]) throws -> String {
    try ChildProcess(["tmux", "-S", socket] + arguments, environment: sandbox.environment).run(timeout: .seconds(60))
      .succeeded().text
  }

  package func screen() throws -> String { try tmux(["capture-pane", "-p"]) }
  package func lines() throws -> [String] {
    try screen().split(separator: "\n", omittingEmptySubsequences: false).map(String.init)
  }

  /// The screen with its colours and attributes as escape sequences.
  package func styledScreen() throws -> String { try tmux(["capture-pane", "-p", "-e"]) }

  /// One of tmux's facts about the pane, such as `cursor_x`.
  package func fact(_ name: String) throws -> String { try tmux(["display", "-p", "#{\(name)}"]).trimmed }

  /// Presses keys by their tmux names.
  package func press(_ keys: String...) throws { try tmux(["send-keys", "--"] + keys) }
  package func type(_ text: String) throws { try send(Array(text.utf8)) }
  package func send(_ bytes: [UInt8]) throws { try tmux(["send-keys", "-H"] + bytes.map { String($0, radix: 16) }) }

  package func paste(_ text: String) throws {
    try tmux(["set-buffer", "--", text])
    try tmux(["paste-buffer", "-p"])
  }

  package func resize(_ width: Int, _ height: Int) throws {
    try tmux(["resize-window", "-x", "\(width)", "-y", "\(height)"])
  }

  /// Waits until the screen shows all the texts.
  package func see(_ texts: String...) throws {
    try wait("\(texts)") { screen in texts.allSatisfy(screen.contains) }
  }

  package func seeNo(_ text: String) throws { try wait("\(text.quoted) to go") { !$0.contains(text) } }

  package func wait(_ what: String, _ condition: (String) throws -> Bool) throws {
    try eventually("\(what) on:\n\(screen())") { try condition(screen()) }
  }

  /// Waits until the pane's command has ended, and returns what it wrote to the file `status`.
  /// tmux's own record of the exit status is sometimes missing.
  package func exitStatus() throws -> Int? {
    try wait("the program to end") { _ in try fact("pane_dead") == "1" }
    return Int(try sandbox.shell("cat status").text.trimmed)
  }

  /// Where a text first stands, counting one cell for each character.
  package func position(of text: String) throws -> (x: Int, y: Int) {
    try see(text)
    for (y, line) in try lines().enumerated() {
      if let range = line.firstRange(of: text) { return (line[..<range.lowerBound].count, y) }
    }
    throw TestFailure("\(text.quoted) went from the screen")
  }

  /// Waits until a card stands under a column's title.
  package func see(_ card: String, in column: String) throws {
    try wait("\(card) in \(column)") { screen in
      let rows = screen.split(separator: "\n")
      func x(_ text: String) -> Int? {
        rows.lazy.compactMap { row in row.firstRange(of: text).map { row[..<$0.lowerBound].count } }.first
      }
      guard let title = x(" \(column) "), let place = x(card) else { return false }
      return abs(place - title) <= 3
    }
  }

  /// Waits until the card with this one-line name has the heavy border.
  package func seeSelected(_ name: String) throws { try see("┃ \(name) ") }

  package func click(_ text: String) throws { try drag(from: text, to: text) }

  package func drag(from start: String, to end: String) throws {
    let from = try position(of: start)
    let to = try position(of: end)
    let moves = start == end ? "" : "\u{1B}[<32;\(to.x + 1);\(to.y + 1)M"
    try type("\u{1B}[<0;\(from.x + 1);\(from.y + 1)M\(moves)\u{1B}[<0;\(to.x + 1);\(to.y + 1)m")
  }
}
