/// A web address that is safe to hand to a terminal or a browser. No other kind of link is ever followed.
package struct Hyperlink: Hashable, Sendable {
  /// Printable ASCII, with all else percent-encoded.
  package let address: String

  package init?(_ text: String) {
    let start = text.prefix(8).lowercased()
    guard start.hasPrefix("http://") || start == "https://", text.utf8.count <= 2000 else { return nil }
    guard text.utf8.allSatisfy({ $0 > 0x20 && $0 != 0x7F }) else { return nil }
    address = text.utf8.map { $0 < 0x80 ? String(Unicode.Scalar($0)) : "%" + String($0, radix: 16, uppercase: true) }
      .joined()
  }

  /// The last two parts of its path, or else its host: `pull/412`.
  package var shortName: String {
    let parts = address.prefix { $0 != "?" && $0 != "#" }.split(separator: "/").dropFirst()
    return parts.suffix(2).joined(separator: "/")
  }
}

extension Hyperlink? {
  /// `text` as a terminal shows a link (OSC 8), or as it is.
  func wrapping(_ text: String) -> String { map { "\u{1B}]8;;\($0.address)\u{1B}\\\(text)\u{1B}]8;;\u{1B}\\" } ?? text }
}
