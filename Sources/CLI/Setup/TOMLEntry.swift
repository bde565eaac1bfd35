import JSONKit
import TransitDomain

/// Transit's entry in a client's TOML configuration. It is a table at the end of the file, which can be added safely
/// without a full TOML parser.
struct TOMLEntry: ServerEntry {
  private static let name: String = "mcp_servers.transit"

  let server: ServerCommand

  var snippet: String {
    // A JSON string is a TOML string too.
    let variables = server.variables.members.map { "\($0.key) = \($0.value.text)" }.joined(separator: ", ")
    let lines = ["[\(Self.name)]", "command = \(JSON.string(server.program).text)", #"args = ["mcp"]"#]
    return (lines + (variables.isEmpty ? [] : ["env = { \(variables) }"])).joined(separator: "\n")
  }

  func isPresent(in text: String) throws -> Bool {
    var table = ""
    var isPresent = false
    for line in try Self.lines(of: text) {
      table = line.header ?? table
      isPresent = isPresent || Self.isOurs(table)
      let isInline = table.isEmpty && line.key?.hasPrefix("mcp_servers") == true
      guard !isInline, !(table == "mcp_servers" && line.key != nil) else {
        throw FormatError("its servers are not tables of their own")
      }
    }
    return isPresent
  }

  func added(to text: String) -> String {
    guard !text.isEmpty else { return snippet + "\n" }
    return text + (text.utf8.last == 0x0A ? "\n" : "\n\n") + snippet + "\n"
  }

  func removed(from text: String) throws -> String {
    var kept: [Substring] = []
    // Comments and blank lines are held back, because those just before the next table belong to that table.
    var pending: [Substring] = []
    var isInside = false
    for line in try Self.lines(of: text) {
      if let header = line.header {
        if Self.isOurs(header), !isInside, kept.last?.trimmed == "" { kept.removeLast() }
        isInside = Self.isOurs(header)
      }
      if isInside {
        pending = line.isFiller ? pending + [line.text] : []
      } else {
        kept += pending + [line.text]
        pending = []
      }
    }
    return (kept + pending).joined(separator: "\n")
  }

  private static func isOurs(_ table: String) -> Bool { table == name || table.hasPrefix(name + ".") }

  private struct SourceLine {
    let text: Substring
    var header: String?
    var key: String?
    var isFiller: Bool = false
  }

  private static func lines(of text: String) throws -> [SourceLine] {
    var openQuotes: String?
    let lines = text.utf8.split(separator: 0x0A, omittingEmptySubsequences: false).map { bytes in
      var line = SourceLine(text: Substring(bytes))
      let bare = line.text.filter { !$0.isWhitespace && $0 != "\"" && $0 != "'" }.prefix { $0 != "#" }
      if openQuotes == nil {
        line.isFiller = line.text.trimmed.isEmpty || line.text.trimmed.hasPrefix("#")
        if bare.hasPrefix("["), bare.hasSuffix("]") { line.header = String(bare.dropFirst().dropLast()) }
        if line.header == nil, bare.contains("=") { line.key = String(bare.prefix { $0 != "=" }) }
      }
      for quotes in ["\"\"\"", "'''"] where !line.isFiller && line.text.ranges(of: quotes).count % 2 == 1 {
        if openQuotes == nil || openQuotes == quotes { openQuotes = openQuotes == nil ? quotes : nil }
      }
      return line
    }
    guard openQuotes == nil else { throw FormatError("a long string in it has no end") }
    return lines
  }
}
