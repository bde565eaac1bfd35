import JSONKit
import TransitDomain

/// Describes one key of an intent's input. Validation, the docs and the JSON Schema all use this description.
package struct Argument: Sendable {
  package let name: String
  let isRequired: Bool
  let summary: String?
  /// The kind of value in words, for hints and the reference.
  package let expectation: String
  let words: [String]
  let valueSchema: JSONObject
  let keepsEmpty: Bool
  let check: @Sendable (JSON) throws -> Void

  /// Text for the docs that says whether the key is required and what it means.
  package var notes: String { [isRequired ? "Required" : nil, summary].compactMap { $0 }.joined(separator: ". ") }

  /// The allowed words, formatted to follow `expectation`. It is empty if the key has no fixed set of words.
  package var choices: String { words.isEmpty ? "" : ": " + words.joined(separator: ", ") }

  var schema: JSON {
    var schema = valueSchema
    schema["description"] = summary.map(JSON.string)
    return .object(schema)
  }
}

/// One or more keys that an intent takes.
protocol KeyGroup: Sendable {
  var arguments: [Argument] { get }
}

/// An argument together with its Swift type. An intent declares a key, and then reads its value as `input[key]`.
struct Key<Value>: KeyGroup {
  let argument: Argument
  /// Converts the JSON to a value. It is called with null if the key was not given.
  let read: @Sendable (JSON) throws -> Value

  var arguments: [Argument] { [argument] }

  static func required(_ name: String, _ kind: ValueKind<Value>, _ summary: String? = nil) -> Key {
    Key(argument: kind.argument(name, required: true, summary)) { try kind.value(of: $0, called: name) }
  }

  static func optional<Given>(_ name: String, _ kind: ValueKind<Given>, _ summary: String? = nil) -> Key
  where Value == Given? {
    Key(argument: kind.argument(name, required: false, summary)) { json in
      json.isNull ? nil : try kind.value(of: json, called: name)
    }
  }
}

extension ValueKind {
  fileprivate func argument(_ name: String, required: Bool, _ summary: String?) -> Argument {
    Argument(
      name: name, isRequired: required, summary: summary, expectation: expectation, words: words, valueSchema: schema,
      keepsEmpty: keepsEmpty
    ) { _ = try value(of: $0, called: name) }
  }
}
