import TransitDomain

/// Reads and writes delimited text as spreadsheets do.
package struct CSV {
  package struct Row: Equatable {
    /// Where the row starts.
    package let line: Int
    package let cells: [String]
  }

  private static let quote: UInt8 = 0x22

  private let bytes: [UInt8]
  /// The separator, or nil for a file of one column, whose lines are read whole.
  private let delimiter: UInt8?
  /// Whether line breaks inside cells become `\n`. They do if the file's own lines end with a carriage return.
  private let translatesBreaks: Bool
  package private(set) var offset: Int = 0
  private var line: Int = 1

  package init(_ bytes: [UInt8], delimiter: UInt8?) {
    self.bytes = bytes
    self.delimiter = delimiter
    translatesBreaks = bytes.first { $0 == 0x0D || $0 == 0x0A } == 0x0D
  }

  /// The next row, or nil at the end.
  package mutating func next() throws(TransitError) -> Row? {
    guard offset < bytes.count else { return nil }
    let start = line
    var cells: [String] = []
    while true {
      cells.append(Self.unguarded(try cell(rowLine: start)))
      guard offset < bytes.count, bytes[offset] == delimiter else { break }
      offset += 1
    }
    _ = takeLineEnd()
    return Row(line: start, cells: cells)
  }

  /// Writes one row. A cell that a spreadsheet would run as a formula gets an apostrophe in front.
  package static func row(_ cells: [String]) -> String {
    cells.map { cell in
      let text = looksLikeFormula(cell) ? "'" + cell : cell
      guard text.utf8.contains(where: "\",;\t\r\n".utf8.contains) || text.hasPrefix(" ") else { return text }
      return "\"" + String(decoding: text.utf8.flatMap { $0 == quote ? [quote, quote] : [$0] }, as: UTF8.self) + "\""
    }.joined(separator: ",") + "\n"
  }

  /// Leading apostrophes are ignored, so a cell that already has one gets another, and is read back unchanged.
  private static func looksLikeFormula(_ cell: String) -> Bool {
    cell.utf8.first { $0 != UInt8(ascii: "'") && $0 != 0x20 }.map("=+-@\t\r".utf8.contains) ?? false
  }

  private static func unguarded(_ cell: String) -> String {
    cell.utf8.first == UInt8(ascii: "'") && looksLikeFormula(cell)
      ? String(decoding: cell.utf8.dropFirst(), as: UTF8.self) : cell
  }

  private var isAtCellEnd: Bool {
    offset == bytes.count || bytes[offset] == delimiter || bytes[offset] == 0x0A || bytes[offset] == 0x0D
  }

  private mutating func cell(rowLine: Int) throws(TransitError) -> String {
    let start = offset
    skipSpaces()
    guard offset < bytes.count, bytes[offset] == Self.quote else {
      while !isAtCellEnd { offset += 1 }
      return String(decoding: bytes[start..<offset], as: UTF8.self)
    }
    offset += 1
    var text: [UInt8] = []
    while true {
      let run = offset
      while offset < bytes.count, bytes[offset] != Self.quote, bytes[offset] != 0x0A, bytes[offset] != 0x0D {
        offset += 1
      }
      text += bytes[run..<offset]
      guard offset < bytes.count else { throw .invalidRecord(.unclosedQuote, line: rowLine) }
      if let ending = takeLineEnd() {
        text += translatesBreaks ? [0x0A] : ending
        continue
      }
      offset += 1
      guard offset < bytes.count, bytes[offset] == Self.quote else { break }
      text.append(Self.quote)
      offset += 1
    }
    skipSpaces()
    guard isAtCellEnd else {
      throw .invalidRecord(.textAfterQuote, line: rowLine)
    }
    return String(decoding: text, as: UTF8.self)
  }

  private mutating func skipSpaces() {
    while offset < bytes.count, bytes[offset] == 0x20 { offset += 1 }
  }

  private mutating func takeLineEnd() -> ArraySlice<UInt8>? {
    let start = offset
    if offset < bytes.count, bytes[offset] == 0x0D { offset += 1 }
    if offset < bytes.count, bytes[offset] == 0x0A { offset += 1 }
    guard offset > start else { return nil }
    line += 1
    return bytes[start..<offset]
  }
}
