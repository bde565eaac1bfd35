/// A tag in some HTML, or the text between two tags.
package enum HTMLPiece: Equatable, Sendable {
  /// `name` is in lower case, and `source` is the tag as it was typed.
  case tag(name: String, isClosing: Bool, source: String)
  case text(String)

  private static let entities: [(name: String, text: String)] = [
    ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&nbsp;", " "), ("&amp;", "&"),
  ]

  package static func split(_ html: String) -> [HTMLPiece] {
    var pieces: [HTMLPiece] = []
    var rest = html[...]
    while !rest.isEmpty {
      let next = rest.dropFirst().firstIndex(of: "<") ?? rest.endIndex
      guard rest.first == "<", let end = rest[..<next].firstIndex(of: ">") else {
        pieces.append(.text(entities.reduce(String(rest[..<next])) { $0.replacing($1.name, with: $1.text) }))
        rest = rest[next...]
        continue
      }
      let isClosing = rest.hasPrefix("</")
      let name = rest.dropFirst(isClosing ? 2 : 1).prefix { !$0.isWhitespace && $0 != "/" && $0 != ">" }
      pieces.append(.tag(name: name.lowercased(), isClosing: isClosing, source: String(rest[...end])))
      rest = rest[end...].dropFirst()
    }
    return pieces
  }
}
