import JSONKit
import TextKit
import TransitApplication
import TransitDomain

/// The values that Transit 1.0 knew a record by. It had fewer titles for them, and this list must stay as it was.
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

  /// The first value for each field counts.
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

/// Makes the texts by which a second import knows the records of a first.
struct Origins {
  let format: ImportFormat
  private var occurrences: [String: Int] = [:]
  private var formerOccurrences: [String: Int] = [:]

  init(format: ImportFormat) { self.format = format }

  /// A tracker's id stands alone. The ids and names of a list repeat from file to file, so they go with the project.
  mutating func origin(of record: SourceRecord, inProject project: String) -> String {
    if format.isPlain, let id = record[.id].flatMap(UUID.init(text:)) { return ImportBatch.origin(of: id) }
    if let tracker = format.tracker, let id = record.identity ?? (tracker == .github ? nil : record[.id]) {
      return "\(tracker.rawValue):\(id)"
    }
    let id = record.identity ?? record[.id] ?? Self.digest(record[.description])
    return Self.row(project, id: id, name: record[.name] ?? "", among: &occurrences)
  }

  /// Nil if Transit 1.0 could not read the record as a plain one.
  /// - Parameter project: Where it put a record that names no project.
  mutating func formerOrigin(of record: SourceRecord, inProject project: String?) -> String? {
    guard let former = record.former, let name = former.name else { return nil }
    if let id = former.id.flatMap(UUID.init(text:)) { return ImportBatch.origin(of: id) }
    guard let project = former.project ?? project else { return nil }
    return Self.row(project, id: former.id ?? Self.digest(former.description), name: name, among: &formerOccurrences)
  }

  static func digest(_ text: String?) -> String { CRC32.hex(of: text ?? "") }

  private static func row(_ project: String, id: String, name: String, among occurrences: inout [String: Int]) -> String
  {
    let key = ["row", project.caseFolded, id, name].joined(separator: "\n")
    occurrences[key, default: 0] += 1
    return "\(key)\n\(occurrences[key] ?? 1)"
  }
}
