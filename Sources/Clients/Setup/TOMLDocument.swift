import JSONKit
import TransitDomain

/// A TOML file as a list of statements, so that some can be added or removed while all other bytes stay as they are.
struct TOMLDocument {
  /// A table's header, a key with its value, or a line with nothing but space and a comment.
  struct Statement {
    enum Kind { case header, pair, filler }

    let kind: Kind
    /// The table that the statement is in, or that it starts.
    let table: [String]
    var key: [String] = []
    /// Strings, arrays and inline tables are read. Any other value is null.
    var value: JSON = .null
    /// The statement as it is written, with its line break.
    var text: String = ""

    var path: [String] { table + key }
  }

  private(set) var statements: [Statement] = []

  init(_ text: String) throws {
    var scanner = TOMLScanner(text)
    while let statement = try scanner.statement(in: statements.last?.table ?? []) { statements.append(statement) }
  }

  var text: String { statements.map(\.text).joined() }

  /// Returns all that the file says about a table and the tables inside it, or nil if it does not mention it.
  func table(at path: [String]) -> JSON? {
    let inside = statements.filter { $0.kind != .filler && $0.path.starts(with: path) }
    guard !inside.isEmpty else { return nil }
    return inside.filter { $0.kind == .pair }.reduce([:]) {
      Self.setting($1.path.dropFirst(path.count), $1.value, in: $0)
    }
  }

  /// Returns the text with a table at its end, after a blank line.
  func appending(table: String) -> String {
    guard !text.isEmpty else { return table + "\n" }
    return text + (text.utf8.last == 0x0A ? "\n" : "\n\n") + table + "\n"
  }

  /// Returns the text with some lines at the end of a table's own keys.
  func inserting(_ lines: [String], in table: [String]) -> String {
    guard let last = statements.lastIndex(where: { $0.kind != .filler && $0.table == table }) else { return text }
    let before = statements[...last].map(\.text).joined()
    let added = (before.utf8.last == 0x0A ? "" : "\n") + lines.map { $0 + "\n" }.joined()
    return before + added + statements[(last + 1)...].map(\.text).joined()
  }

  /// Removes headers and keys, and the blank line before each header. Comments on lines of their own stay.
  mutating func remove(where isUnwanted: (Statement) -> Bool) {
    var kept: [Statement] = []
    for statement in statements {
      if statement.kind == .filler || !isUnwanted(statement) {
        kept.append(statement)
      } else if statement.kind == .header, kept.last?.text.isBlank == true {
        kept.removeLast()
      }
    }
    statements = kept
  }

  static func setting(_ path: ArraySlice<String>, _ value: JSON, in table: JSON) -> JSON {
    guard let key = path.first else { return value }
    var object = table.object ?? [:]
    object[key] = setting(path.dropFirst(), value, in: table[key])
    return .object(object)
  }

  /// Returns a value as TOML. It may hold only strings, arrays, and objects whose keys need no quotes.
  static func text(of value: JSON) -> String {
    if let items = value.array { return "[" + items.map(text).joined(separator: ", ") + "]" }
    // A JSON string is a TOML string too.
    guard let object = value.object else { return value.text }
    return "{ " + lines(of: object).joined(separator: ", ") + " }"
  }

  static func lines(of table: JSONObject) -> [String] { table.members.map { "\($0.key) = \(text(of: $0.value))" } }
}
