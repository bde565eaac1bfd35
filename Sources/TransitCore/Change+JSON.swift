import JSONKit

/// Stored JSON that does not have the shape that the format asks for.
package struct FormatError: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}

/// `value`, or else an error that names the key that it was to come from.
package func required<Value>(_ value: Value?, _ key: String) throws(FormatError) -> Value {
  guard let value else { throw FormatError("\(key.quoted) is missing or has a wrong value") }
  return value
}

extension JSON {
  package init(_ value: UUID) { self = .string(value.text) }

  package var uuid: UUID? { string.flatMap(UUID.init(text:)) }
  package var timestamp: Timestamp? { string.flatMap(Timestamp.init(text:)) }
}

extension Change {
  private static let knownKeys: Set<String> = [
    "id", "clock", "at", "by", "agent", "task", "project", "set", "comment", "releases",
  ]

  package init(json: JSON) throws(FormatError) {
    guard let object = json.object else { throw FormatError("a change is not an object") }
    var subject = Subject.unknown
    if let task = object["task"] {
      subject = .task(try required(task.uuid, "task"))
    } else if let project = object["project"] {
      subject = .project(try required(project.uuid, "project"))
    }
    var assignments: [Assignment] = []
    for (key, value) in try required((object["set"] ?? [:]).object, "set").members {
      assignments.append(try Assignment(key: key, value: value, of: subject))
    }
    self.init(
      id: try required(json["id"].uuid, "id"),
      clock: try required(json["clock"].int.flatMap { Self.clockRange.contains($0) ? $0 : nil }, "clock"),
      date: try required(json["at"].timestamp, "at"),
      author: Author(try required(json["by"].string, "by"), isAgent: json["agent"].bool ?? false), subject: subject,
      assignments: assignments, comment: json["comment"].string,
      releases: try required((object["releases"] ?? []).array, "releases").map { id throws(FormatError) in
        try required(id.uuid, "releases")
      },
      unknown: JSONObject(object.members.filter { !Self.knownKeys.contains($0.key) }))
  }

  package var json: JSON {
    var members: [(String, JSON)] = [
      ("id", JSON(id)), ("clock", .int(clock)), ("at", .string(date.preciseText)), ("by", .string(author.name)),
    ]
    if author.isAgent { members.append(("agent", true)) }
    switch subject {
    case .task(let id): members.append(("task", JSON(id)))
    case .project(let id): members.append(("project", JSON(id)))
    case .unknown: break
    }
    if !assignments.isEmpty { members.append(("set", .object(JSONObject(assignments.map { ($0.key, $0.value) })))) }
    if let comment { members.append(("comment", .string(comment))) }
    if !releases.isEmpty { members.append(("releases", .array(releases.map(JSON.init)))) }
    return .object(JSONObject(members) + unknown)
  }
}
