import JSONKit
import TransitDomain

/// The table that lets Codex use some of Transit's tools without asking.
struct CodexRules: Setting {
  private static let path: [String] = TOMLEntry.path + ["tools"]
  private static let header: String = "[mcp_servers.transit.tools] # Written by `transit setup --allow`."
  private static let approval: JSON = ["approval_mode": "approve"]

  let tools: [String]

  var emptyFile: String { "" }
  var snippet: String { ([Self.header] + Self.lines(allowing: tools)).joined(separator: "\n") }

  /// A tool that already has a setting keeps it.
  func added(to text: String) throws -> String {
    let document = try TOMLDocument(text)
    let present = document.statements.filter { $0.path.starts(with: Self.path) }.map {
      $0.path.dropFirst(Self.path.count)
    }
    let lines = Self.lines(allowing: tools.filter { tool in !present.contains { $0.first == tool } })
    guard !lines.isEmpty else { return text }
    if Self.hasOwnTable(document) { return document.inserting(lines, in: Self.path) }
    guard document.statements.contains(where: { $0.table == TOMLEntry.path }) else {
      throw FormatError("it has no table for Transit's server")
    }
    guard !document.statements.contains(where: { $0.path.starts(with: Self.path) && $0.table.count <= Self.path.count })
    else { throw FormatError("it has your own settings for Transit's tools") }
    return document.appending(table: ([Self.header] + lines).joined(separator: "\n"))
  }

  func removed(from text: String) throws -> String {
    var document = try TOMLDocument(text)
    guard Self.hasOwnTable(document) else { return text }
    document.remove { $0.table == Self.path && $0.value == Self.approval && tools.contains($0.key.joined()) }
    if !document.statements.contains(where: { $0.table == Self.path && $0.kind == .pair }) {
      document.remove { $0.table == Self.path }
    }
    return document.text
  }

  private static func hasOwnTable(_ document: TOMLDocument) -> Bool {
    document.statements.contains { $0.text.trimmed == header }
  }

  private static func lines(allowing tools: [String]) -> [String] {
    TOMLDocument.lines(of: JSONObject(tools.map { ($0, approval) }))
  }
}
