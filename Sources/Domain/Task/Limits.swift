/// The bounds on what people and scripts may store, and the cleaning that goes with them.
package enum Limits {
  package static let nameCharacters: Int = 1000
  package static let textBytes: Int = 1 << 20
  package static let metadataPairs: Int = 256
  package static let metadataValueBytes: Int = 64 << 10
  package static let requestBytes: Int = 8 << 20
  package static let importBytes: Int = 512 << 20

  package static let requestTooLarge: TransitError = .invalid("The request is past the limit of 8 MiB.")

  /// A name on one line, trimmed.
  package static func name(
    _ text: String, called label: String = "name", field: TransitError.Field = .name
  ) throws(TransitError) -> String {
    var name = text.trimmed
    if name.unicodeScalars.contains(where: { ($0.value < 0x20 || $0.value > 0x7F) && Character($0).isNewline }) {
      name = String(name.map { $0.isNewline ? " " : $0 })
    }
    guard !name.isEmpty else { throw .invalid("The \(label) cannot be blank.", field: field) }
    // One character can carry any number of combining marks, so the bytes have a bound too.
    let bytes = name.utf8.count
    guard bytes <= nameCharacters || (bytes <= metadataValueBytes && name.count <= nameCharacters) else {
      throw .invalid("The \(label) is past the limit of 1,000 characters.", field: field)
    }
    return name
  }

  /// A description as typed, or nil if it is blank.
  package static func description(_ text: String?) throws(TransitError) -> String? {
    guard (text?.utf8.count ?? 0) <= textBytes else {
      throw .invalid("The description is past the limit of 1 MiB.", field: .description)
    }
    return text?.unlessBlank
  }

  package static func comment(_ text: String) throws(TransitError) -> String {
    guard text.utf8.count <= textBytes else {
      throw .invalid("The comment is past the limit of 1 MiB.", field: .comment)
    }
    guard !text.isBlank else { throw .invalid("The comment cannot be blank.", field: .comment) }
    return text
  }

  package static func checkMetadata(key: String, value: String) throws(TransitError) {
    _ = try name(key, called: "metadata key", field: .metadata)
    guard value.utf8.count <= metadataValueBytes else {
      throw .invalid("The metadata value of \(key.quoted) is past the limit of 64 KiB.", field: .metadata)
    }
  }

  package static func checkMetadata(count: Int) throws(TransitError) {
    guard count <= metadataPairs else {
      throw .invalid("\(count) metadata pairs are past the limit of 256.", field: .metadata)
    }
  }
}
