import JSONKit
import TransitDomain

// Reads JSON into a record. Each value either ends up in the record, or has its key logged as left out.
extension SourceRecord {
  private static let nameKeys: [String] = [
    "login", "displayName", "name", "title", "value", "username", "fullName", "date",
  ]
  /// Keys that tools put beside a name to identify or display it. They do not make an object more than a name.
  private static let identifyingKeys: Set<String> = [
    "id", "gid", "key", "self", "color", "node_id", "resource_type", "is_bot", "email",
  ]

  /// Adds every member of an object to the field that its key means.
  /// - Parameters:
  ///   - fields: What the reader knows some keys to be. Others go by their usual meaning.
  ///   - handled: The keys that the reader deals with itself.
  ///   - takesNames: Whether an object of any kind stands for its name, as in a tracker's export.
  mutating func read(
    _ object: JSONObject, as fields: [String: SourceField] = [:], except handled: Set<String> = [],
    takesNames: Bool = false
  ) {
    let members = object.members.filter { !handled.contains($0.key) }.map {
      (column: log.column($0.key, usually: fields[$0.key]), value: $0.value)
    }
    let columns = SourceColumn.settled(members.map(\.column))
    for index in columns.indices.sorted(by: { columns[$0].rank < columns[$1].rank }) {
      add(members[index].value, to: columns[index], takesNames: takesNames)
    }
  }

  mutating func add(_ value: JSON, to column: SourceColumn, takesNames: Bool = false) {
    guard value.hasContent else { return }
    switch (column.field, value) {
    case (.ignore, _): leaveOut(column.title)
    case (.metadata, .object(let pairs)) where column.key == "metadata": addPairs(pairs, from: column.title)
    case (.comments, .array(let items)): addComments(items, from: column.title)
    case (.checklist, .array(let items)): addSubtasks(items, from: column.title)
    case (.description, .object) where value["type"] == "doc": add(document(value, at: column.title), to: column)
    case (.description, .array(let items)) where items.allSatisfy { $0.string != nil }:
      add(items.compactMap(\.string).joined(separator: "\n"), to: column)
    case (.description, .object), (.description, .array), (.comments, .object): keep(value.text, under: column)
    default:
      let isOwn = ![.metadata, .checklist, .after, .blocks].contains(column.field)
      let items = column.field == .milestone ? value.array ?? [value] : [value]
      for item in items { add(text(of: item, at: column.title, takesNames: takesNames || isOwn), to: column) }
    }
  }

  /// Logs the members of an object as left out, except those that are empty or in `taken`.
  func leaveOut(restOf object: JSON, at title: String, taken: [String?]) {
    for (key, value) in object.object?.members ?? [] where value.hasContent && !taken.contains(key) {
      leaveOut(title.isEmpty ? key : "\(title).\(key)")
    }
  }

  /// Returns a value as the user would write it in a cell: a list with commas, and a user or a label by its name. An
  /// object that holds more than a name stays JSON, unless `takesNames` is true.
  func text(of value: JSON, at title: String, takesNames: Bool = true) -> String {
    switch value {
    case .null: return ""
    case .string(let text): return text
    case .bool, .int, .number: return value.text
    case .array(let items):
      return items.map { text(of: $0, at: title, takesNames: takesNames) }.filter { !$0.isEmpty }.joined(
        separator: ", ")
    case .object(let object):
      let name = Self.nameKeys.first { object[$0]?.string?.isBlank == false }
      let isOnlyName = object.members.allSatisfy {
        $0.key == name || Self.identifyingKeys.contains($0.key) || !$0.value.hasContent
      }
      guard let name, takesNames || isOnlyName else { return value.hasContent ? value.text : "" }
      leaveOut(restOf: value, at: title, taken: [name])
      return object[name]?.string ?? ""
    }
  }

  /// Reads the comments of trackers and of Transit, and Taskwarrior's annotations.
  mutating func addComments(_ items: [JSON], from title: String) {
    for item in items where item.hasContent {
      func key(_ keys: String...) -> String? { keys.first { item[$0].hasContent } }
      noteUse(of: title, as: .comments)
      guard let body = key("content", "body", "text", "description", "message", "comment", "note") else {
        comments.append(Comment(date: nil, author: nil, text: item.string ?? item.text))
        continue
      }
      let date = key("creationDate", "createdAt", "created_at", "created", "entry", "date", "timestamp")
      let author = key("authorName", "author", "user", "created_by", "by")
      leaveOut(restOf: item, at: title, taken: [body, date, author, "isAgent"])
      comments.append(
        Comment(
          date: date.map { text(of: item[$0], at: "\(title).\($0)") },
          author: author.map { text(of: item[$0], at: "\(title).\($0)") },
          isAgent: item["isAgent"].bool ?? item["author"]["is_bot"].bool ?? false,
          text: item[body]["type"] == "doc"
            ? document(item[body], at: "\(title).\(body)") : item[body].string ?? item[body].text))
    }
  }

  private mutating func addPairs(_ pairs: JSONObject, from title: String) {
    for (key, item) in pairs.members where !item.isNull {
      let name = key.unlessBlank ?? "unnamed"
      metadata[name] = (metadata[name].map { $0 + ", " } ?? "") + (item.string ?? item.text)
    }
    noteUse(of: title, as: .metadata)
  }
}

extension SourceColumn {
  /// Resolves the columns of one header or record against each other. If several mean the same field, the less certain
  /// ones become metadata.
  static func settled(_ columns: [SourceColumn]) -> [SourceColumn] {
    let hasName = columns.contains { $0.field == .name }
    // If no column is the name, one such as "Content" or "Text" is.
    let text = hasName ? nil : columns.firstIndex { $0.field == .description && $0.rank == .weak }
    return columns.indices.map { index in
      let column = columns[index]
      if index == text { return SourceColumn(column.title, as: .name, rank: .weak) }
      let yields = [.status, .type, .project, .id].contains(column.field) || column.rank == .weak
      let isOutranked =
        yields && column.field != .finished && columns.contains { $0.field == column.field && $0.rank < column.rank }
      return isOutranked ? SourceColumn(column.title, as: .metadata) : column
    }
  }
}

extension JSON {
  /// False for null, blank text, and arrays and objects of nothing else.
  var hasContent: Bool {
    switch self {
    case .null: false
    case .string(let text): !text.isBlank
    case .array(let items): items.contains(where: \.hasContent)
    case .object(let object): object.members.contains(where: \.value.hasContent)
    case .bool, .int, .number: true
    }
  }

  /// Returns whether this is an object with any of the keys, even if its value is null.
  func hasKey(_ keys: String...) -> Bool { keys.contains { object?[$0] != nil } }

  /// The elements of an array. Any other value but null counts as a list of one.
  var items: [JSON] { array ?? (isNull ? [] : [self]) }

  /// A string or a number as text.
  var scalarText: String? { string ?? int.map(String.init) }
}
