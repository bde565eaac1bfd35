/// A fixed set of words, read in any letter case and with spaces or underscores for hyphens.
package protocol Vocabulary: RawRepresentable<String>, CaseIterable, Hashable, Sendable {
  static var noun: String { get }
  static var errorCode: TransitError.Code { get }

  init?(spelled text: String)
}

extension Vocabulary {
  package static var names: [String] { allCases.map(\.rawValue) }

  package init?(spelled text: String) {
    self.init(rawValue: String(text.trimmed.lowercased().map { $0 == " " || $0 == "_" ? "-" : $0 }))
  }

  package init(reading text: String) throws(TransitError) {
    guard let value = Self(spelled: text) else {
      throw .unknownWord(text, noun: Self.noun, choices: Self.names, code: Self.errorCode)
    }
    self = value
  }
}
