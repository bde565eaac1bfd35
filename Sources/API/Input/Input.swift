import JSONKit
import TransitDomain

/// The validated input of an intent. Creating one throws unless every key is known and every value has its declared
/// kind.
struct Input {
  let connection: Connection
  private let declared: [Argument]
  private var values: [String: JSON] = [:]

  init(_ input: JSON, declared: [Argument], from connection: Connection) throws {
    self.connection = connection
    self.declared = declared
    try read(input, declared: declared, under: nil)
    if let task = values[TaskKeys.nested.argument.name] {
      try read(task, declared: TaskKeys.ids, under: TaskKeys.nested.argument.name)
      guard coercesValues || TaskKeys.ids.contains(where: { values[$0.name] != nil }) else {
        throw TransitError.badArgument(.nestedTaskWithoutID)
      }
    }
    if let missing = declared.first(where: { $0.isRequired && values[$0.name] == nil }) {
      throw TransitError.badArgument(.missingKey(missing.name, expected: missing.expectation + missing.choices))
    }
  }

  /// Whether mistyped values are corrected. This is done only for MCP clients, since an error helps a script more.
  private var coercesValues: Bool { connection.client != nil }

  func declares<Value>(_ key: Key<Value>) -> Bool { declared.contains { $0.name == key.argument.name } }

  subscript<Value>(key: Key<Value>) -> Value {
    get throws {
      let name = key.argument.name
      assert(declares(key), "The intent does not declare \(name)")
      return try key.read(values[name] ?? .null)
    }
  }

  private mutating func read(_ input: JSON, declared: [Argument], under parent: String?) throws {
    guard let object = input.object else {
      throw TransitError.badArgument(.notAnObject(key: parent, given: input.excerpt))
    }
    if let key = object.repeatedKey { throw TransitError.badArgument(.repeatedKey(key)) }
    for (key, given) in object.members {
      guard let argument = declared.first(where: { $0.name == key }) else {
        throw TransitError.badArgument(.unknownKey(key, known: declared.map(\.name)))
      }
      let value = coercesValues && !given.isNull ? argument.coerced(given) : given
      guard !value.isNull else { continue }
      try argument.check(value)
      if let earlier = values.updateValue(value, forKey: key), earlier != value {
        throw TransitError.badArgument(.nestedTaskDisagrees(key: key))
      }
    }
  }
}
