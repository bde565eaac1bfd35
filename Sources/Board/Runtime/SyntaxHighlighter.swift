import SystemKit
import TransitPresentation

/// A part of a line of code that has one syntax colour.
struct SyntaxRun: Equatable, Sendable {
  /// The UTF-8 offsets in the line.
  let range: Range<Int>
  let syntax: Syntax
}

/// Asks `bat` which parts of some code are keywords, strings and so on.
///
/// Only colour numbers are taken from its output. The text that is shown is always Transit's own.
struct SyntaxHighlighter: Sendable {
  /// Debian calls the program `batcat`, because `bat` was the name of another one.
  static let installed: SyntaxHighlighter = SyntaxHighlighter(programs: ["batcat", "bat"])

  private static let options: [String] = [
    "--no-config", "--color=always", "--theme=base16", "--style=plain", "--paging=never", "--wrap=never", "--tabs=0",
  ]
  /// What the colours of the theme `base16` stand for.
  private static let meanings: [Int: Syntax] = [
    2: .string, 3: .type, 4: .function, 5: .keyword, 6: .builtIn, 8: .comment, 9: .constant,
  ]
  private static let outputLimit: Int = 16 << 20

  /// The names or absolute paths of the programs to try. The first that exists is used.
  var programs: [String] = []
  var timeout: Duration = .seconds(5)

  /// Returns the coloured parts of each line, or nil if the program is missing, fails or takes too long.
  /// - Parameter path: The file that the lines are from. Its name decides the language.
  func runs(in lines: [String], of path: String) throws(SystemError) -> [[SyntaxRun]]? {
    let found = programs.lazy.compactMap { $0.hasPrefix("/") ? $0 : Environment.program(named: $0) }
    guard let program = found.first(where: FileSystem.exists) else { return nil }
    let name = (path.split(separator: "/").last ?? "").filter {
      $0.isASCII && ($0.isLetter || $0.isNumber || $0 == ".")
    }
    let process = ChildProcess(
      [FileSystem.absolute(program)] + Self.options + ["--file-name=" + (name.isEmpty ? "text" : name)],
      environment: Environment.all.filter { ["PATH", "HOME", "XDG_CACHE_HOME"].contains($0.key) }, in: "/")
    let input = Array((lines.joined(separator: "\n") + "\n").utf8)
    let result = try process.run(input: input, timeout: timeout, outputLimit: Self.outputLimit)
    guard result.status == 0 else { return nil }
    let output = result.output.split(separator: 0x0A, omittingEmptySubsequences: false)
    return zip(output, lines).map(Self.runs)
  }

  /// Reads one line of output. It gives no colours unless it is the expected text with only colour codes added.
  private static func runs(in output: ArraySlice<UInt8>, expecting line: String) -> [SyntaxRun] {
    var runs: [SyntaxRun] = []
    var text: [UInt8] = []
    for (index, piece) in output.split(separator: 0x1B, omittingEmptySubsequences: false).enumerated() {
      let code: ArraySlice<UInt8> = index == 0 ? [] : piece.prefix { $0 != UInt8(ascii: "m") }
      let start = text.count
      text += piece.dropFirst(index == 0 ? 0 : code.count + 1)
      if let syntax = color(of: code).flatMap({ meanings[$0] }) {
        runs.append(SyntaxRun(range: start..<text.count, syntax: syntax))
      }
    }
    return text.elementsEqual(line.utf8) ? runs : []
  }

  /// Returns the number of the text colour that a code such as `[35` or `[1;38;5;8` selects.
  private static func color(of code: ArraySlice<UInt8>) -> Int? {
    let numbers = String(decoding: code.dropFirst(), as: UTF8.self).split(separator: ";").compactMap { Int($0) }
    guard let last = numbers.last else { return nil }
    if numbers.dropLast().suffix(2) == [38, 5] { return last }
    if (90...97).contains(last) { return last - 82 }
    return (30...37).contains(last) ? last - 30 : nil
  }
}
