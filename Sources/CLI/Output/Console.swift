import JSONKit
import SystemKit
import TerminalKit
import TransitDomain
import TransitPresentation

/// Standard output and error. Colour, wrapping and progress appear only on a terminal.
struct Console {
  /// The width of the terminal, or nil in a pipe, where no line is cut or wrapped.
  let width: Int? = File.standardOutput.isTerminal ? max(20, File.standardOutput.terminalSize?.columns ?? 80) : nil

  private var isColored: Bool {
    width != nil && Environment["NO_COLOR"] == nil && Environment["TERM"] ?? "dumb" != "dumb"
  }

  var palette: Palette {
    let isRich =
      Environment["COLORTERM"] != nil
      || ["256", "direct", "kitty"].contains { Environment["TERM"]?.contains($0) == true }
    guard isColored else { return Palette(theme: .system, depth: .none) }
    return Palette(theme: .system, depth: isRich ? .indexed : .basic)
  }

  /// The width to lay text out for.
  var layoutWidth: Int { width ?? 1 << 30 }

  func print(_ lines: [Line]) throws {
    let isColored = isColored
    try File.standardOutput.write(lines.map { $0.rendered(colored: isColored) + "\n" }.joined())
  }

  func print(_ json: JSON) throws { try File.standardOutput.write(json.line) }

  func print(_ list: JSONList) throws {
    var output = OutputBuffer { try File.standardOutput.write($0) }
    try output.write("[")
    for index in 0..<list.count {
      if index > 0 { try output.write(",") }
      try output.write { list.write(index, to: &$0) }
    }
    try output.write("]\n")
    try output.drain()
  }

  func print(_ text: String) throws { try File.standardOutput.write(text.printable) }

  /// Asks a question on the terminal, and returns whether the answer was yes.
  func confirms(_ question: String) throws -> Bool {
    ["y", "yes"].contains(try ask("  \(question) [y/N]")?.lowercased())
  }

  /// Returns the line that the user types, or nil if it is blank.
  func ask(_ question: String) throws -> String? {
    try File.standardOutput.write(question.printable + " ")
    return readLine()?.trimmed.unlessBlank
  }

  /// Writes to standard error.
  func note(_ text: String) { Self.writeError(text.printable + "\n") }

  static func writeError(_ text: String) {
    do { try File.standardError.write(text) } catch {
      // There is nowhere left to report this. The exit status still tells.
    }
  }
}
