/// A web address that is safe to hand to a terminal or a browser. No other kind of link is ever followed.
package struct Hyperlink: Hashable, Sendable {
  /// The address in printable ASCII. All other bytes are percent-encoded.
  package let address: String

  package init?(_ text: String) {
    let start = text.prefix(8).lowercased()
    guard start.hasPrefix("http://") || start == "https://", text.utf8.count <= 2000 else { return nil }
    guard text.utf8.allSatisfy({ $0 > 0x20 && $0 != 0x7F }) else { return nil }
    address = text.utf8.map { $0 < 0x80 ? String(Unicode.Scalar($0)) : "%" + String($0, radix: 16, uppercase: true) }
      .joined()
  }

  /// A short label, such as `pull/412`: the last two parts of the path, or the host if there is no path.
  package var shortName: String {
    let parts = address.prefix { $0 != "?" && $0 != "#" }.split(separator: "/").dropFirst()
    return parts.suffix(2).joined(separator: "/")
  }
}

extension Hyperlink? {
  /// Returns `text` wrapped in the escape sequences for a link (OSC 8), or unchanged if there is no link.
  func wrapping(_ text: String) -> String { map { "\u{1B}]8;;\($0.address)\u{1B}\\\(text)\u{1B}]8;;\u{1B}\\" } ?? text }
}
