import JSONKit

/// The shape of an intent's answer.
package enum Output: Sendable {
  case created, moved, taskDetail, comment, projectRow, taskRows, projectRows

  /// The key that wraps a list where only an object will do.
  package var listKey: String? { self == .taskRows ? "tasks" : self == .projectRows ? "projects" : nil }

  /// The keys of the answer, or of each of its rows, with their JSON types.
  package var fields: [(name: String, type: JSON)] {
    let (optionalText, number): (JSON, JSON) = (["string", "null"], ["integer", "null"])
    func texts(_ names: String...) -> [(name: String, type: JSON)] { names.map { ($0, "string") } }
    let ids = texts("taskId") + [("displayId", number)]
    switch self {
    case .created: return ids + texts("status")
    case .moved: return ids + texts("previousStatus", "status")
    case .taskRows:
      let words = texts("name", "status", "type", "projectId", "projectName", "creationDate", "lastStatusChangeDate")
      return ids + words + [("completionDate", optionalText)]
    case .taskDetail:
      return Output.taskRows.fields + [
        ("description", optionalText), ("metadata", "object"), ("comments", "array"), ("history", "array"),
      ]
    case .comment:
      return texts("commentId", "taskId", "authorName") + [("isAgent", "boolean")] + texts("content", "creationDate")
    case .projectRow, .projectRows:
      let rest: [(name: String, type: JSON)] = [
        ("gitRepo", optionalText), ("color", "string"), ("activeTaskCount", "integer"), ("archived", "boolean"),
      ]
      return texts("projectId", "name", "description") + rest
    }
  }

  /// What the answer holds, with each key as `spelling` writes it.
  package func sentence(spelling: (String) -> String) -> String {
    let keys = fields.map { spelling($0.name) }.joined(separator: ", ")
    return "It returns \(listKey == nil ? "an object" : "an array of objects") with \(keys)."
  }

  /// The JSON Schema of the answer as an object.
  package var schema: JSON {
    func object(_ properties: [(String, JSON)]) -> JSON {
      ["type": "object", "properties": .object(JSONObject(properties))]
    }
    let row = object(fields.map { ($0.name, ["type": $0.type]) })
    guard let listKey else { return row }
    let paging: [(String, JSON)] = [
      ("total", ["type": "integer"]), ("hasMore", ["type": "boolean"]), ("nextOffset", ["type": ["integer", "null"]]),
    ]
    let list: (String, JSON) = (listKey, ["type": "array", "items": row])
    return object([list] + (self == .taskRows ? paging : []))
  }
}
