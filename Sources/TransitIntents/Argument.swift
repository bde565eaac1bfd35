import JSONKit
import TransitCore

/// One key of an intent's input.
package struct Argument: Sendable {
  package enum Kind: Sendable {
    case text
    case integer(minimum: Int)
    case flag
    case uuid
    case status, statuses
    case type, types
    /// String pairs. When `removable`, a null value stands for removing its key.
    case pairs(removable: Bool)
    /// An object that holds `displayId` or `taskId`.
    case task
  }

  package let name: String
  package let kind: Kind
  package let isRequired: Bool
  package let summary: String?

  init(_ name: String, _ kind: Kind, required: Bool = false, _ summary: String? = nil) {
    self.name = name
    self.kind = kind
    isRequired = required
    self.summary = summary
  }

  static let taskKeys: [Argument] = [
    Argument("displayId", .integer(minimum: 1), "42 for T-42"), Argument("taskId", .uuid),
  ]
  static let task: [Argument] = taskKeys + [Argument("task", .task, "Or the same two keys in an object")]
  static let project: [Argument] = [
    Argument("project", .text, "Project name"), Argument("projectId", .uuid, "Wins over project"),
  ]
  static let author: Argument = Argument("authorName", .text)

  /// The kind in words, for hints and the reference.
  package var expectation: String {
    switch kind {
    case .text: "a string"
    case .integer(let minimum): "an integer from \(minimum)"
    case .flag: "true or false"
    case .uuid: "a UUID"
    case .status: "a status"
    case .statuses: "a status or an array of them"
    case .type: "a type"
    case .types: "a type or an array of them"
    case .pairs(let removable): "an object of strings" + (removable ? " or nulls" : "")
    case .task: "an object with displayId or taskId"
    }
  }

  /// Whether it is required, and what it means.
  package var notes: String { [isRequired ? "Required" : nil, summary].compactMap { $0 }.joined(separator: ". ") }

  /// The words that it takes, ready to follow `expectation`.
  package var choices: String {
    switch kind {
    case .status, .statuses: ": " + Status.names.joined(separator: ", ")
    case .type, .types: ": " + TaskType.names.joined(separator: ", ")
    default: ""
    }
  }

  package var schema: JSON {
    func word(_ names: [String]) -> JSONObject { ["type": "string", "enum": .array(names.map(JSON.string))] }
    func words(_ names: [String]) -> JSONObject {
      ["anyOf": [["type": "string"], ["type": "array", "items": .object(word(names))]]]
    }
    var schema: JSONObject =
      switch kind {
      case .text, .uuid: ["type": "string"]
      case .integer: ["type": "integer"]
      case .flag: ["type": "boolean"]
      case .status: word(Status.names)
      case .statuses: words(Status.names)
      case .type: word(TaskType.names)
      case .types: words(TaskType.names)
      case .pairs(let removable):
        ["type": "object", "additionalProperties": ["type": removable ? ["string", "null"] : "string"]]
      case .task: ["type": "object"]
      }
    schema["description"] = summary.map(JSON.string)
    return .object(schema)
  }
}
