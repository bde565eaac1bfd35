import JSONKit
import TransitDomain

/// Finds where each statement of a TOML file ends, and reads its keys and strings.
struct TOMLScanner {
  private let bytes: [UInt8]
  private var offset: Int = 0

  init(_ text: String) { bytes = Array(text.utf8) }

  /// Returns the next statement, or nil at the end of the file.
  mutating func statement(in table: [String]) throws -> TOMLDocument.Statement? {
    guard offset < bytes.count else { return nil }
    let start = offset
    if offset == 0 { _ = consume("\u{FEFF}") }
    var statement = TOMLDocument.Statement(kind: .filler, table: table)
    skipSpaceAndComment()
    if let brackets = ["[[", "["].first(where: { consume($0) }) {
      statement = TOMLDocument.Statement(kind: .header, table: try key(endingWith: brackets == "[" ? "]" : "]]"))
    } else if offset < bytes.count, !isAt("\n") {
      statement = try TOMLDocument.Statement(
        kind: .pair, table: table, key: key(endingWith: "="), value: value(depth: 0))
    }
    skipSpaceAndComment()
    guard consume("\n") || offset == bytes.count else { throw failure }
    statement.text = text(from: start)
    return statement
  }

  private var failure: FormatError {
    FormatError("its line \(bytes[..<offset].count { $0 == 0x0A } + 1) is not TOML")
  }

  private mutating func key(endingWith mark: String) throws -> [String] {
    var parts: [String] = []
    repeat {
      skipSpaceAndComment()
      parts.append(try string() ?? word(until: ".=] \t\r\n#"))
      skipSpaceAndComment()
    } while consume(".")
    guard consume(mark) else { throw failure }
    return parts
  }

  private mutating func value(depth: Int) throws -> JSON {
    guard depth < JSONScanner.maximumDepth else { throw failure }
    skipSpaceAndComment()
    if let string = try string() { return .string(string) }
    if consume("[") {
      var items: [JSON] = []
      while continues(until: "]") { items.append(try value(depth: depth + 1)) }
      return .array(items)
    }
    if consume("{") {
      var table: JSON = [:]
      while continues(until: "}") {
        table = try TOMLDocument.setting(key(endingWith: "=")[...], value(depth: depth + 1), in: table)
      }
      return table
    }
    _ = try word(until: ",]}\n#")
    return .null
  }

  /// Skips to the next item of an array or an inline table. Returns false if its end comes first.
  private mutating func continues(until closer: String) -> Bool {
    repeat { skipSpaceAndComment() } while consume("\n") || consume(",")
    return !consume(closer)
  }

  private mutating func string() throws -> String? {
    guard let quotes = ["\"\"\"", "'''", "\"", "'"].first(where: { consume($0) }) else { return nil }
    let hasEscapes = quotes.hasPrefix("\"")
    let start = offset
    // A long string may end in a quote of its own, just before the closing three.
    while !isAt(quotes) || (quotes.count == 3 && isAt(quotes + quotes.prefix(1))) {
      guard offset < bytes.count, quotes.count == 3 || !isAt("\n") else { throw failure }
      offset = min(offset + (hasEscapes && isAt("\\") ? 2 : 1), bytes.count)
    }
    let written = text(from: start)
    offset += quotes.count
    // Setup writes only the escapes that JSON has too, so a string with others can stay as it is written.
    guard hasEscapes, let string = try? JSON(parsing: "\"\(written)\"").string else { return written }
    return string
  }

  private mutating func word(until marks: String) throws -> String {
    let start = offset
    skip { !marks.utf8.contains($0) }
    guard offset > start else { throw failure }
    return text(from: start)
  }

  private mutating func skipSpaceAndComment() {
    skip(while: " \t\r".utf8.contains)
    if isAt("#") { skip { $0 != 0x0A } }
  }

  private mutating func skip(while isSkipped: (UInt8) -> Bool) {
    offset += bytes[offset...].prefix(while: isSkipped).count
  }

  private func isAt(_ mark: String) -> Bool { bytes[offset...].starts(with: mark.utf8) }

  private mutating func consume(_ mark: String) -> Bool {
    guard isAt(mark) else { return false }
    offset += mark.utf8.count
    return true
  }

  private func text(from start: Int) -> String { String(decoding: bytes[start..<offset], as: UTF8.self) }
}
