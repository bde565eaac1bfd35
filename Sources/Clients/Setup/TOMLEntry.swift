import JSONKit
import TransitDomain

/// Transit's entry in Codex's TOML configuration.
struct TOMLEntry: ServerEntry {
  static let path: [String] = ["mcp_servers", "transit"]

  let value: JSONObject

  var emptyFile: String { "" }
  var snippet: String { (["[mcp_servers.transit]"] + TOMLDocument.lines(of: value)).joined(separator: "\n") }

  /// The entry's approvals of single tools are left out, because Codex writes those too.
  func existing(in text: String) throws -> JSON? {
    let document = try TOMLDocument(text)
    let isInline = document.statements.contains {
      $0.kind == .pair && $0.table.count < Self.path.count && $0.path.first == Self.path.first
    }
    guard !isInline else { throw FormatError("it does not list each server as a separate TOML table") }
    guard var entry = document.table(at: Self.path)?.object else { return nil }
    entry["tools"] = nil
    return .object(entry)
  }

  func added(to text: String) throws -> String {
    guard let entry = try existing(in: text) else { return try TOMLDocument(text).appending(table: snippet) }
    guard isOutdated(entry) else { return text }
    let missing = JSONObject(value.members.filter { entry[$0.key].isNull })
    return try TOMLDocument(text).inserting(TOMLDocument.lines(of: missing), in: Self.path)
  }

  /// The approvals go too, because Codex does not start if they belong to no server.
  func removed(from text: String) throws -> String {
    guard let entry = try existing(in: text) else { return text }
    try requireOwn(entry)
    var document = try TOMLDocument(text)
    document.remove { $0.table.starts(with: Self.path) }
    return document.text
  }
}
