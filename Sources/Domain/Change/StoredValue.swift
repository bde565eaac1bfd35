import JSONKit

/// A value that is stored as JSON.
package protocol StoredValue {
  /// Returns nil if the JSON does not hold such a value.
  init?(json: JSON)
  var json: JSON { get }
}

/// A value that is stored as a JSON object, and names each of its keys once:
///
///     init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
///       since = try stored("since", \.since)
///     }
///
/// The same initializer serves for reading and for writing. Null, false and empty lists are left out, and a property of
/// such a type gets that value if its key cannot be read. Without any other key, the whole object is unreadable.
package protocol StoredObject: StoredValue {
  init(_ stored: inout StoredKeys<Self>) throws(FormatError)
}

package struct StoredKeys<Root> {
  /// The value that is being written, or nil if `object` is being read.
  fileprivate let written: Root?
  fileprivate var object: JSONObject

  package mutating func callAsFunction<Value: StoredValue>(_ key: String, _ property: (Root) -> Value)
    throws(FormatError) -> Value
  {
    guard let written else { return try required(Value(json: object[key] ?? .null), key) }
    let value = property(written)
    object.members.append((key, value.json))
    return value
  }
}

extension StoredObject {
  package init?(json: JSON) {
    guard let object = json.object else { return nil }
    var keys = StoredKeys<Self>(written: nil, object: object)
    do { try self.init(&keys) } catch { return nil }
  }

  package var json: JSON {
    var keys = StoredKeys(written: self, object: [:])
    do { _ = try Self(&keys) } catch { preconditionFailure("A value could not be read back: \(error)") }
    return .sparse(keys.object)
  }
}

extension StoredValue where Self: RawRepresentable, RawValue == String {
  package init?(json: JSON) { self.init(rawValue: json.string ?? "") }
  package var json: JSON { .string(rawValue) }
}

extension String: StoredValue {
  package init?(json: JSON) { if let value = json.string { self = value } else { return nil } }
  package var json: JSON { .string(self) }
}

extension Bool: StoredValue {
  package init?(json: JSON) { self = json.bool ?? false }
  package var json: JSON { .bool(self) }
}

extension Int: StoredValue {
  package init?(json: JSON) { if let value = json.int { self = value } else { return nil } }
  package var json: JSON { .int(self) }
}

extension UUID: StoredValue {
  package init?(json: JSON) { self.init(text: json.string ?? "") }
  package var json: JSON { JSON(self) }
}

extension Timestamp: StoredValue {
  package init?(json: JSON) { self.init(text: json.string ?? "") }
  package var json: JSON { .string(preciseText) }
}

extension Optional: StoredValue where Wrapped: StoredValue {
  package init?(json: JSON) { self = json.isNull ? .none : Wrapped(json: json) }
  package var json: JSON { self?.json ?? .null }
}

extension Array: StoredValue where Element: StoredValue {
  package init?(json: JSON) { self = json.array?.compactMap(Element.init(json:)) ?? [] }
  package var json: JSON { .array(map(\.json)) }
}
