/// The bounds on what people and scripts may store, and the cleaning that goes with them.
package enum Limits {
  /// Which limit a text is past.
  package enum Bound: Sendable {
    case name, text, spec, request
  }

  package static let choices: Int = 9
  package static let nameCharacters: Int = 1000
  package static let textBytes: Int = 1 << 20
  package static let metadataPairs: Int = 256
  package static let metadataValueBytes: Int = 64 << 10
  package static let requestBytes: Int = 8 << 20
  package static let importBytes: Int = 512 << 20

  package static let requestTooLarge: TransitError = .badInput(.tooLong("request", limit: .request, field: nil))

  /// Returns the name trimmed and on one line. Throws if it is blank or too long.
  package static func name(
    _ text: String, called label: String = "name", field: TransitError.Field = .name
  ) throws(TransitError) -> String {
    let name = oneLine(text.trimmed)
    guard !name.isEmpty else { throw .badInput(.blank(label, field: field)) }
    // One character can carry any number of combining marks, so the bytes have a bound too.
    let bytes = name.utf8.count
    guard bytes <= nameCharacters || (bytes <= metadataValueBytes && name.count <= nameCharacters) else {
      throw .badInput(.tooLong(label, limit: .name, field: field))
    }
    return name
  }

  /// The text with a space in place of each line break.
  package static func oneLine(_ text: String) -> String {
    let hasBreak = text.unicodeScalars.contains { ($0.value < 0x20 || $0.value > 0x7F) && Character($0).isNewline }
    return hasBreak ? String(text.map { $0.isNewline ? " " : $0 }) : text
  }

  /// Returns the description unaltered, or nil if it is blank. Throws if it is too long.
  package static func description(_ text: String?) throws(TransitError) -> String? {
    guard (text?.utf8.count ?? 0) <= textBytes else {
      throw .badInput(.tooLong("description", limit: .text, field: .description))
    }
    return text?.unlessBlank
  }

  package static func comment(_ text: String) throws(TransitError) -> String {
    guard text.utf8.count <= textBytes else {
      throw .badInput(.tooLong("comment", limit: .text, field: .comment))
    }
    guard !text.isBlank else { throw .badInput(.blank("comment", field: .comment)) }
    return text
  }

  package static func checkMetadata(key: String, value: String) throws(TransitError) {
    _ = try name(key, called: "metadata key", field: .metadata)
    if key == PlanKey.milestone.rawValue, !value.isBlank { _ = try name(value, called: "milestone", field: .milestone) }
    guard value.utf8.count <= metadataValueBytes else {
      throw .badInput(.metadataValueTooLong(key: key))
    }
  }

  package static func checkMetadata(count: Int) throws(TransitError) {
    guard count <= metadataPairs else {
      throw .badInput(.tooManyMetadataPairs(count))
    }
  }
}
