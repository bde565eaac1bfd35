import JSONKit
import TransitApplication
import TransitDomain

/// A kind of value that an argument can have, with its description, its JSON Schema and its parser.
struct ValueKind<Value>: Sendable {
  let expectation: String
  var words: [String] = []
  let schema: JSONObject
  /// Whether an empty value means something, and so is never read as absent.
  var keepsEmpty: Bool = false
  /// Parses a value, given the name of its key. Returns nil if the value is of another kind.
  let read: @Sendable (JSON, String) throws -> Value?

  func value(of json: JSON, called name: String) throws -> Value {
    if let value = try read(json, name) { return value }
    let number = name == "displayId" ? json.string.flatMap { Int($0.drop { !$0.isNumber }) } : nil
    throw TransitError.badArgument(.wrongValue(key: name, given: json.excerpt, expected: expectation, meant: number))
  }
}

extension ValueKind<String> {
  static let text: Self = Self(expectation: "a string", schema: ["type": "string"]) { json, _ in json.string }
  static let exactText: Self = Self(
    expectation: text.expectation, schema: text.schema, keepsEmpty: true, read: text.read)
}

extension ValueKind<Bool> {
  static let flag: Self = Self(expectation: "true or false", schema: ["type": "boolean"]) { json, _ in json.bool }
}

extension ValueKind<UUID> {
  static let uuid: Self = Self(expectation: "a UUID", schema: ["type": "string"]) { json, _ in json.uuid }
}

extension ValueKind<Timestamp> {
  static let moment: Self = Self(expectation: "a time such as 2026-02-08T10:30:00Z", schema: ["type": "string"]) {
    json, _ in json.timestamp
  }
}

extension ValueKind<Int> {
  static func integer(from minimum: Int) -> Self {
    Self(expectation: "an integer from \(minimum)", schema: ["type": "integer"]) { json, _ in
      json.int.flatMap { $0 >= minimum ? $0 : nil }
    }
  }
}

extension ValueKind where Value: Vocabulary {
  static var word: Self {
    Self(expectation: "a " + Value.noun, words: Value.names, schema: Value.schema) { json, _ in
      try json.string.map(Value.init(reading:))
    }
  }

  /// Returns a kind that lists only some of the words. It still parses the others, which the service then refuses.
  static func word(among offered: [Value]) -> Self {
    let names = offered.map(\.rawValue)
    return Self(
      expectation: word.expectation, words: names, schema: ["type": "string", "enum": .array(names.map(JSON.string))],
      read: word.read)
  }
}

extension ValueKind {
  static func words<Word: Vocabulary>(_: Word.Type) -> Self where Value == Set<Word> {
    let schema: JSONObject = ["anyOf": [["type": "string"], ["type": "array", "items": .object(Word.schema)]]]
    return Self(expectation: "a \(Word.noun) or an array of them", words: Word.names, schema: schema) { json, _ in
      let items = json.array ?? [json]
      let texts = items.compactMap(\.string)
      guard !items.isEmpty, texts.count == items.count else { return nil }
      return Set(try texts.map(Word.init(reading:)))
    }
  }
}

extension ValueKind<[Int]> {
  static let integers: Self = Self(
    expectation: "an array of integers", schema: ["type": "array", "items": ["type": "integer"]]
  ) { json, _ in
    guard let items = json.array, items.allSatisfy({ $0.int != nil }) else { return nil }
    return items.compactMap(\.int)
  }
}

extension ValueKind<[String]> {
  static let texts: Self = Self(
    expectation: "an array of strings", schema: ["type": "array", "items": ["type": "string"]]
  ) { json, _ in
    guard json != "" else { return [] }
    guard let items = json.array, items.allSatisfy({ $0.string != nil }) else { return nil }
    return items.compactMap(\.string)
  }
}

extension ValueKind {
  /// This kind, where blank text counts as absent.
  var orBlank: ValueKind<Value?> {
    ValueKind<Value?>(expectation: expectation, words: words, schema: schema) { json, name in
      guard json.string?.isBlank != true else { return .some(nil) }
      return try read(json, name).map { .some($0) }
    }
  }
}

extension ValueKind<[String: String?]> {
  /// String pairs. When `removable`, a null value stands for removing its key.
  static func pairs(removable: Bool) -> Self {
    let schema: JSONObject = [
      "type": "object", "additionalProperties": ["type": removable ? ["string", "null"] : "string"],
    ]
    return Self(expectation: "an object of strings" + (removable ? " or nulls" : ""), schema: schema) { json, name in
      guard let object = json.object else { return nil }
      if let key = object.repeatedKey { throw TransitError.badArgument(.repeatedPairKey(key, in: name)) }
      for (key, item) in object.members where item.string == nil && !(removable && item.isNull) {
        throw TransitError.badArgument(.wrongPairValue(key: key, in: name, given: item.excerpt))
      }
      return Dictionary(uniqueKeysWithValues: object.members.map { ($0.key, $0.value.string) })
    }
  }
}

extension Vocabulary {
  fileprivate static var schema: JSONObject { ["type": "string", "enum": .array(names.map(JSON.string))] }
}

extension JSON {
  /// The start of the value, for a message.
  var excerpt: String { text.count > 80 ? text.prefix(80) + "…" : text }
}

extension ValueKind<[TaskReference]> {
  /// Display IDs. A text such as `T-42`, or the UUID of a task that has no number yet, is taken too.
  static var tasks: Self {
    Self(expectation: "an array of display IDs", schema: ["type": "array", "items": ["type": "integer"]]) { json, _ in
      let tasks = try json.array?.compactMap {
        try $0.int.map(TaskReference.number) ?? $0.string.map(TaskReference.init(reading:))
      }
      return tasks?.count == json.array?.count ? tasks : nil
    }
  }
}
