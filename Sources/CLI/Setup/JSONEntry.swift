import JSONKit
import TransitDomain

/// Transit's entry in a client's JSON configuration.
struct JSONEntry: ServerEntry {
  private static let emptyFile: String = "{}\n"

  /// The paths of the objects that may list the servers. The first that exists in the file is used, or else the last.
  let places: [[String]]
  let value: JSONObject

  var snippet: String { ((try? added(to: "")) ?? "").trimmed }

  func isPresent(in text: String) throws -> Bool {
    let json = try document(text).json
    return !path(in: json).reduce(json) { $0[$1] }.isNull
  }

  func added(to text: String) throws -> String {
    var document = try document(text)
    try document.add(.object(value), at: path(in: document.json))
    return try checked(document)
  }

  func removed(from text: String) throws -> String {
    var document = try document(text)
    try document.remove(at: path(in: document.json))
    return try checked(document) == Self.emptyFile ? "" : checked(document)
  }

  private func document(_ text: String) throws -> JSONDocument {
    try JSONDocument(Array((text.isBlank ? Self.emptyFile : text).utf8))
  }

  private func checked(_ document: JSONDocument) throws -> String {
    _ = try JSON(parsing: document.bytes)
    return String(decoding: document.bytes, as: UTF8.self)
  }

  private func path(in json: JSON) -> [String] {
    (places.first { $0.reduce(json) { $0[$1] }.object != nil } ?? places.last ?? []) + ["transit"]
  }
}
