import JSONKit
import TransitDomain

/// The values by which Transit 1.0 identified a record, so that a file that it imported is not imported twice.
///
/// That release knew fewer column titles. The list here must stay exactly as it was then.
struct FormerIdentity {
  static let fields: [String: SourceField] = [
    "name": .name, "title": .name, "summary": .name, "task": .name, "taskname": .name, "description": .description,
    "body": .description, "notes": .description, "details": .description, "project": .project, "projectname": .project,
    "id": .id, "taskid": .id, "issuekey": .id, "key": .id,
  ]

  private(set) var name: String?
  private(set) var description: String?
  private(set) var project: String?
  private(set) var id: String?

  init() {}

  init(_ object: JSONObject) {
    for (key, value) in object.members {
      if let field = Self.field(titled: key) { offer(Self.text(of: value) ?? "", as: field) }
    }
  }

  static func field(titled title: String) -> SourceField? {
    fields[title.lowercased().filter { !$0.isWhitespace && $0 != "_" && $0 != "-" }]
  }

  /// Sets a field, unless it already has a value or the new one is blank.
  mutating func offer(_ value: String, as field: SourceField) {
    guard !value.isBlank else { return }
    if field == .name { name = name ?? value.trimmed }
    if field == .description { description = description ?? value }
    if field == .project { project = project ?? value.trimmed }
    if field == .id { id = id ?? value.trimmed }
  }

  private static func text(of value: JSON) -> String? {
    switch value {
    case .null: nil
    case .string(let text): text
    case .array(let items): items.compactMap(text).joined(separator: ", ")
    case .object(let object):
      ["login", "name", "title"].lazy.compactMap { object[$0]?.string }.first
        ?? (object.members.isEmpty ? nil : value.text)
    case .bool, .int, .number: value.text
    }
  }
}
