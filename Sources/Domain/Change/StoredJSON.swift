import JSONKit

/// Stored JSON that does not have the shape that the format asks for.
@usableFromInline
package struct FormatError: Error, Equatable, Sendable, CustomStringConvertible {
  @usableFromInline package let description: String

  package init(_ description: String) { self.description = description }

  @usableFromInline init(key: String) { description = "\(key.quoted) is missing or has a wrong value" }
}

/// Returns `value`. If it is nil, throws a `FormatError` that names the key.
@inlinable
package func required<Value>(_ value: Value?, _ key: String) throws(FormatError) -> Value {
  guard let value else { throw FormatError(key: key) }
  return value
}

/// One member of a change's `set`.
protocol StoredField {
  var key: String { get }
  var value: JSON { get }

  /// Parses one member. Returns nil if this version does not know the key.
  init?(key: String, value: JSON) throws(FormatError)
}

extension JSON {
  package init(_ value: UUID) { self = .string(value.text) }

  package init(_ values: [UUID]) { self = .array(values.map(JSON.init)) }
  package init(_ values: [String]) { self = .array(values.map(JSON.string)) }

  /// An object without its members that are null, false or an empty array.
  package static func sparse(_ object: JSONObject) -> JSON {
    .object(JSONObject(object.members.filter { ![.null, false, []].contains($0.value) }))
  }

  /// The strings in this array. It is empty if the value is not an array.
  package var strings: [String] { array?.compactMap(\.string) ?? [] }
  package var uuids: [UUID] { array?.compactMap(\.uuid) ?? [] }

  package var uuid: UUID? { string.flatMap(UUID.init(text:)) }
  package var timestamp: Timestamp? { string.flatMap(Timestamp.init(text:)) }

  func integer(in range: Range<Int>) -> Int? { int.flatMap { range.contains($0) ? $0 : nil } }

  func optionalText(_ key: String) throws(FormatError) -> String? { isNull ? nil : try required(string, key) }
}
