import JSONKit

extension Change {
  /// Parses a change leniently, and throws only if it has no valid id or clock. Any other unreadable value is skipped,
  /// and the first is recorded in `flaw`.
  package init(json stored: JSON) throws(FormatError) {
    let json = stored["as"].isNull ? Format1.upgraded(stored) : stored
    guard let object = json.object else { throw FormatError("a change is not an object") }
    let id = try required(json["id"].uuid, "id")
    let clock = try required(json["clock"].integer(in: Self.clockRange), "clock")
    var reader = LenientReader(object: object)
    self.init(
      id: id, clock: clock, date: reader.expect(json["at"].timestamp, "at") ?? Timestamp(milliseconds: 0),
      author: Author(
        reader.expect(json["by"].string, "by") ?? "unknown",
        as: reader.expect(json["as"].string.flatMap(Author.Role.init), "as") ?? .agent),
      content: reader.content(), comment: json["comment"].string, revokedGrants: reader.revokedGrants(),
      context: ChangeContext(json: json["context"]) ?? ChangeContext())
    received = stored
    flaw = reader.flaw
  }

  /// Parses a change that the user may have edited, and throws on any flaw.
  package init(checking json: JSON) throws(FormatError) {
    try self.init(json: json)
    if let flaw { throw flaw }
  }

  package var json: JSON {
    if let received { return received }
    var members: [(String, JSON)] = [
      ("id", JSON(id)), ("clock", .int(clock)), ("at", .string(date.preciseText)), ("by", .string(author.name)),
      ("as", .string(author.role.rawValue)),
    ]
    var values: [(String, JSON)] = []
    switch content {
    case .task(let id, let fields):
      members.append(("task", JSON(id)))
      values = fields.map { ($0.key, $0.value) }
    case .project(let id, let fields):
      members.append(("project", JSON(id)))
      values = fields.map { ($0.key, $0.value) }
    case .unknown: break
    }
    if !values.isEmpty { members.append(("set", .object(JSONObject(values)))) }
    if let comment { members.append(("comment", .string(comment))) }
    if !revokedGrants.isEmpty { members.append(("releases", JSON(revokedGrants))) }
    if context != ChangeContext() { members.append(("context", context.json)) }
    return .object(JSONObject(members))
  }
}

/// Reads the parts of a change. It skips those that are invalid, and remembers the first error.
private struct LenientReader {
  let object: JSONObject
  var flaw: FormatError?

  mutating func expect<Value>(_ value: Value?, _ key: String) -> Value? {
    do { return try required(value, key) } catch {
      flaw = flaw ?? error
      return nil
    }
  }

  mutating func content() -> Change.Content {
    let values = expect((object["set"] ?? [:]).object, "set") ?? [:]
    if let task = object["task"] {
      guard let id = expect(task.uuid, "task") else { return .unknown }
      return .task(id, fields(in: values))
    }
    guard let project = object["project"], let id = expect(project.uuid, "project") else { return .unknown }
    return .project(id, fields(in: values))
  }

  mutating func revokedGrants() -> [UUID] {
    guard let listed = object["releases"], let items = expect(listed.array, "releases") else { return [] }
    return items.compactMap { expect($0.uuid, "releases") }
  }

  private mutating func fields<Field: StoredField>(in values: JSONObject) -> [Field] {
    var fields: [Field] = []
    fields.reserveCapacity(values.members.count)
    for (key, value) in values.members {
      do {
        if let field = try Field(key: key, value: value) { fields.append(field) }
      } catch {
        flaw = flaw ?? error
      }
    }
    return fields
  }
}
