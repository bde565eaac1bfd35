/// A project's colour, as `#RRGGBB`.
package struct ProjectColor: Hashable, Sendable {
  /// The colours for new projects. Orange is left out, because it marks what needs the user.
  package static let palette: [ProjectColor] = [
    0x5FAFFF, 0x5FD787, 0xD787D7, 0xAFD75F, 0x5FD7D7, 0xFF5F87, 0xAF87FF, 0xD7D75F, 0xD7AFAF, 0x87AF87, 0x5F87D7,
    0xAFAFAF,
  ].map(ProjectColor.init(rgb:))

  package let rgb: Int

  private init(rgb: Int) { self.rgb = rgb }

  /// Reads six hex digits, with or without the `#`.
  package init(reading text: String) throws(TransitError) {
    let digits = text.trimmed.dropFirst(text.trimmed.hasPrefix("#") ? 1 : 0)
    guard digits.utf8.count == 6, digits.allSatisfy(\.isHexDigit), let rgb = Int(digits, radix: 16) else {
      throw .badInput(.notAColor(text))
    }
    self.rgb = rgb
  }

  package var text: String { "#" + rgb.padded(to: 6, radix: 16).uppercased() }

  /// The palette colour that is in use the least.
  package static func unused(among used: [ProjectColor]) -> ProjectColor {
    palette.min { left, right in used.count { $0 == left } < used.count { $0 == right } } ?? palette[0]
  }
}
