/// A fixed set of words, read in any letter case and with spaces or underscores for hyphens.
package protocol Vocabulary: RawRepresentable<String>, CaseIterable, Hashable, Sendable {
  static var noun: String { get }
  static var errorCode: TransitError.Code { get }

  /// Other words that screens show for the value. `init(reading:)` accepts them too.
  var aliases: [String] { get }
  init?(spelled text: String)
}

extension Vocabulary {
  package static var names: [String] { allCases.map(\.rawValue) }

  package var aliases: [String] { [] }

  package init?(spelled text: String) {
    self.init(rawValue: Self.normalized(text))
  }

  /// Reads a value's name or one of its aliases.
  package init?(typed text: String) {
    let word = Self.normalized(text)
    let value = Self(spelled: text) ?? Self.allCases.first { $0.aliases.map(Self.normalized).contains(word) }
    guard let value else { return nil }
    self = value
  }

  package init(reading text: String) throws(TransitError) {
    guard let value = Self(typed: text) else {
      throw .unknownWord(text, noun: Self.noun, choices: Self.names, code: Self.errorCode)
    }
    self = value
  }

  private static func normalized(_ text: String) -> String {
    String(text.trimmed.lowercased().map { $0 == " " || $0 == "_" ? "-" : $0 })
  }
}
