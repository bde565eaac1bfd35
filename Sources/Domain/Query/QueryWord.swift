/// One term of a query as it was typed, taken apart at its dash, colon, commas and quotes.
struct QueryWord {
  let source: Substring
  let isNegated: Bool
  /// The letters before a colon, in lower case, if they stand outside quotes.
  let key: String?
  /// What follows the key.
  private let value: Substring

  /// The words of a query. A quote that is not closed runs to the end.
  static func split(_ query: String) -> [QueryWord] {
    parts(of: query[...], at: \.isWhitespace).filter { !$0.isEmpty }.map(QueryWord.init)
  }

  private init(_ source: Substring) {
    self.source = source
    isNegated = source.count > 1 && source.first == "-"
    let body = source.dropFirst(isNegated ? 1 : 0)
    let letters = body.prefix(while: \.isLetter)
    let hasKey = !letters.isEmpty && body.dropFirst(letters.count).first == ":"
    key = hasKey ? FoldedText(String(letters)).text : nil
    value = body.dropFirst(hasKey ? letters.count + 1 : 0)
  }

  /// The whole word as text to look for.
  var text: String { Self.unquoted(source.dropFirst(isNegated ? 1 : 0)) }

  /// The alternatives after the key.
  var values: [String] { rawValues.map(Self.unquoted) }
  var rawValues: [Substring] { Self.parts(of: value) { $0 == "," } }

  /// Whether what follows the colon could be a value, and not the rest of a URL, a path in code or a sentence.
  var looksLikeTerm: Bool { value.first.map { $0 != "/" && $0 != ":" } ?? false }

  /// Returns a value as it must be typed, which is in quotes if it contains white space or a comma.
  static func spelling(of value: String) -> String {
    value.contains { $0.isWhitespace || $0 == "," } ? "\"\(value)\"" : value
  }

  private static func isQuote(_ character: Character) -> Bool { "\"“”".contains(character) }
  private static func unquoted(_ text: Substring) -> String { text.filter { !isQuote($0) }.trimmed }

  private static func parts(of text: Substring, at isSeparator: (Character) -> Bool) -> [Substring] {
    var isQuoted = false
    return text.split(omittingEmptySubsequences: false) { character in
      if isQuote(character) { isQuoted.toggle() }
      return !isQuoted && isSeparator(character)
    }
  }
}
