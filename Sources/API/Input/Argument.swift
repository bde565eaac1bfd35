import JSONKit
import TransitDomain

/// One key of an intent's input, as the reader, the docs and the schema know it.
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

  /// Whether it is required, and what it means.
  package var notes: String { [isRequired ? "Required" : nil, summary].compactMap { $0 }.joined(separator: ". ") }

  /// The words that it takes, ready to follow `expectation`.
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

/// The typed handle of an argument: an intent declares it, and reads its value through it.
struct Key<Value>: KeyGroup {
  let argument: Argument
  /// Gets null for a key that was not given.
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
