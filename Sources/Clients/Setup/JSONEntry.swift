import JSONKit
import TransitDomain

/// Transit's entry in a client's JSON configuration.
struct JSONEntry: ServerEntry, JSONSetting {
  /// The paths of the objects that may list the servers. The first that exists in the file is used, or else the last.
  let places: [[String]]
  let value: JSONObject

  var snippet: String { ((try? added(to: "")) ?? "").trimmed }

  func existing(in text: String) throws -> JSON? {
    let json = try json(in: text)
    let entry = path(in: json).reduce(json) { $0[$1] }
    return entry.isNull ? nil : entry
  }

  func added(to text: String) throws -> String {
    guard let entry = try existing(in: text) else {
      return try editing(text) { try $0.add(.object(value), at: path(in: $0.json)) }
    }
    guard isOutdated(entry) else { return text }
    return try editing(text) { try $0.replace(at: path(in: $0.json), with: .object(value)) }
  }

  func removed(from text: String) throws -> String {
    guard let entry = try existing(in: text) else { return text }
    try requireOwn(entry)
    return try editing(text) { try $0.remove(at: path(in: $0.json)) }
  }

  private func path(in json: JSON) -> [String] {
    (places.first { $0.reduce(json) { $0[$1] }.object != nil } ?? places.last ?? []) + ["transit"]
  }
}
