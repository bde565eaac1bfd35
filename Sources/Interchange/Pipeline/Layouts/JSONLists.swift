import JSONKit
import TransitDomain

/// Finds the records in a JSON file of any layout: an array, one object a line, several pages in a row, or arrays
/// inside other objects.
struct JSONLists {
  struct Entry {
    let cursor: JSONCursor
    /// The keys that lead to its list.
    let path: [String]
    /// The name of the project or the column that holds the list, if one does.
    var group: String?
  }

  /// Keys whose arrays always hold records.
  private static let listKeys: Set<String> = ["tasks", "issues", "items", "data", "projects", "otherChanges"]
  /// Keys that are preferred if several arrays could hold the records.
  private static let likelyKeys: Set<String> = [
    "todos", "cards", "entries", "records", "results", "rows", "nodes", "edges", "value", "stories", "tickets",
  ]
  /// Keys whose arrays hold named groups, each of which may have its own list of records.
  static let groupKeys: Set<String> = ["projects", "columns", "lists", "lanes", "sections", "groups", "phases"]
  /// Keys whose arrays are a part of one task, and never hold records.
  private static let attributeKeys: Set<String> = [
    "assignees", "attachments", "dependencies", "links", "users", "members",
  ]
  private static let deepest: Int = 5

  let bytes: [UInt8]
  private(set) var entries: [Entry] = []
  /// The other members of the objects that enclose the lists, each with its dotted path.
  private(set) var surroundings: [(title: String, cursor: JSONCursor)] = []
  private let log: ImportLog

  init(_ bytes: [UInt8], log: ImportLog) throws(TransitError) {
    self.bytes = bytes
    self.log = log
    do {
      let values = try JSONCursor.values(in: bytes)
      for value in values { try collect(value, path: [], mayGuess: values.count == 1) }
    } catch let error as JSONSyntaxError {
      var lines = LineCounter(bytes)
      let column = bytes.prefix(error.offset).reversed().prefix { $0 != 0x0A }.count + 1
      let place = ImportProblem.Place(line: lines.line(at: error.offset), record: column > 200 ? "byte \(column)" : nil)
      throw .importFailed(.invalidRecord(.invalidJSON(reason: error.reason), at: place))
    } catch {
      throw TransitError(error)
    }
  }

  func surrounding(_ title: String) throws -> JSON {
    try surroundings.first { $0.title == title }?.cursor.value() ?? .null
  }

  /// Collects the records in a value.
  /// - Parameter mayGuess: Whether an array under any key may be the list.
  private mutating func collect(_ cursor: JSONCursor, path: [String], group: String? = nil, mayGuess: Bool) throws {
    guard !cursor.isArray else { return try collect(elementsOf: cursor, path: path, group: group, depth: 1) }
    let members = try cursor.members()
    let lists = try lists(among: members, depth: path.count, mayGuess: mayGuess)
    guard !lists.isEmpty else { return entries.append(Entry(cursor: cursor, path: path, group: group)) }
    for (key, value) in members {
      if lists.contains(key) {
        try collect(value, path: path + [key], group: group, mayGuess: mayGuess)
      } else {
        surroundings.append(((path + [key]).joined(separator: "."), value))
      }
    }
  }

  private mutating func collect(elementsOf array: JSONCursor, path: [String], group: String?, depth: Int) throws {
    for element in try array.elements() {
      if element.isArray, depth < 3 {
        try collect(elementsOf: element, path: path, group: group, depth: depth + 1)
        continue
      }
      // The element may hold a list itself: a page of results has no name, and a project has one.
      let members = path.isEmpty || (path.count == 1 && Self.groupKeys.contains(path[0])) ? try element.members() : []
      let name = try members.first { isName($0.key) }?.value.value().string
      if name == nil || !path.isEmpty,
        members.contains(where: { isList($0.key, depth: path.count) && $0.value.isArray })
      {
        try collect(element, path: path, group: name, mayGuess: false)
      } else {
        entries.append(Entry(cursor: element, path: path, group: group))
      }
    }
  }

  /// Returns the keys under which an object holds records, or none if it is a record itself.
  private func lists(among members: [(key: String, value: JSONCursor)], depth: Int, mayGuess: Bool) throws -> [String] {
    let keys = members.map(\.key)
    if depth == 0, keys.contains("cards"), keys.contains("lists") { return ["cards"] }
    let isNamed = keys.contains { isName($0) || $0 == "uuid" }
    let usual = try members.filter { key, value in
      guard isList(key, depth: depth), value.isArray else { return false }
      return try value.elements(limit: 1).first.map { $0.isObject || $0.isArray || !isNamed } ?? (!isNamed || depth > 0)
    }
    let hasStatus = keys.contains { log.column($0).field == .status }
    guard usual.isEmpty, mayGuess, depth < Self.deepest, !(isNamed && hasStatus) else { return usual.map(\.key) }
    let candidates = try members.filter { try mayHoldRecords($0.key, $0.value, inNamed: isNamed, depth: depth) }.map(
      \.key)
    if candidates.isEmpty {
      // The object may be a dictionary of records, keyed by their ids.
      let areRecords = try !isNamed && members.allSatisfy { try $0.value.members().contains { isName($0.key) } }
      return areRecords && members.count > 1 ? keys : []
    }
    let likely = candidates.filter(Self.likelyKeys.contains)
    return likely.isEmpty ? candidates : likely
  }

  private func mayHoldRecords(_ key: String, _ value: JSONCursor, inNamed: Bool, depth: Int) throws -> Bool {
    guard value.isArray else {
      return try !inNamed && !lists(among: value.members(), depth: depth + 1, mayGuess: true).isEmpty
    }
    let isAttribute =
      Self.attributeKeys.contains(key)
      || [.labels, .comments, .checklist, .milestone].contains(log.column(key).field)
    guard Self.likelyKeys.contains(key) || !isAttribute, let first = try value.elements(limit: 1).first, first.isObject
    else { return false }
    return try Self.likelyKeys.contains(key)
      || first.members().contains { isName($0.key) || $0.key == "content" || $0.key == "text" }
  }

  private func isList(_ key: String, depth: Int) -> Bool {
    Self.listKeys.contains(key) || (depth > 0 && key == "cards")
  }

  private func isName(_ key: String) -> Bool { log.column(key).field == .name }
}
