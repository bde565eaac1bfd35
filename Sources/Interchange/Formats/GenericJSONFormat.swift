import JSONKit
import TransitDomain

/// JSON from no tool that Transit knows. Each key is read by its usual meaning.
struct GenericJSONFormat: JSONFormat {
  let title: String = "JSON"
  let isGeneric: Bool = true

  /// Always nil: this format gets the records that no other recognises.
  func confidence(inRecord record: JSON, at path: [String]) -> Confidence? { nil }

  func read(_ lists: JSONLists, into file: inout SourceFile) throws { try file.readRecords(in: lists, Self.readRecord) }

  static func readRecord(_ entry: JSONRecord, into record: inout SourceRecord) throws -> RecordOutcome {
    let log = record.log
    record.readGeneric(entry.object)
    guard record[.name] != nil || entry.object.keys.contains(where: { log.column($0).field == .name }) else {
      throw TransitError.noNameColumn(among: entry.object.keys, line: record.line)
    }
    if entry.path.first == "projects" {
      record.add(entry.group, as: .project, from: "projects")
    } else if record[.status] == nil, record.isTicked == nil {
      record.readList(entry.group, from: "list")
    } else {
      record.add(entry.group, as: .metadata, from: "list")
    }
    // A list's key may be the status of its tasks, as in `"done": [...]`.
    if let list = entry.path.last, list != "todos", list != "tasks", record[.status] == nil, log.status(list) != nil {
      record.add(list, as: .status, from: "the list's key")
    }
    return .task
  }
}

extension SourceRecord {
  /// Reads an object from no known tool. If it has no name, its fields may be one level down, as in `fields` or `node`.
  mutating func readGeneric(_ object: JSONObject) {
    func hasName(_ object: JSONObject) -> Bool { object.keys.contains { log.column($0).field == .name } }
    let own: [String: SourceField] = ["history": .ignore, "projectId": .ignore]
    let holders = ["fields", "node", "content", "attributes", "properties", "data", "issue", "card"]
    guard !hasName(object), let holder = holders.first(where: { object[$0]?.object.map(hasName) == true }),
      let inner = object[holder]?.object
    else {
      return read(object, as: own)
    }
    read(inner + JSONObject(object.members.filter { $0.key != holder }.map { ($0.key, $0.value) }), as: own)
  }
}
