import SystemKit

/// What one or two cells show. All text passes through here on its way to a terminal.
///
/// It owns the two rules of display: control characters never get out, and a cluster whose width terminals
/// disagree on is reduced to one that they agree on.
package struct Glyph: Equatable, Sendable {
  package let text: String
  package let width: Int

  static let space: Glyph = Glyph(text: " ", width: 1)
  private static let replacement: Glyph = Glyph(text: "\u{FFFD}", width: 1)

  /// Calls `body` with the glyphs that stand for `character`. There is at least one.
  package static func forEach(in character: Character, _ body: (Glyph) -> Void) {
    if let byte = character.asciiValue, (0x20..<0x7F).contains(byte) {
      return body(Glyph(text: String(character), width: 1))
    }
    if character.isNewline { return body(Glyph(text: "↵", width: 1)) }
    if character == "\t" { return body(space) }
    var pending: Glyph?
    for scalar in character.unicodeScalars.prefix(8) {
      if scalar == "\u{200D}", character.unicodeScalars.first?.properties.isEmoji == true { break }
      if pending != nil, isDecoration(scalar) { continue }
      let width = isControl(scalar) ? nil : CharacterWidth.cells(of: scalar)
      if width == 0 {
        let base = pending ?? space
        let fits = base.text.unicodeScalars.count < 4 && !isDecoration(scalar)
        pending = fits ? Glyph(text: base.text + String(scalar), width: base.width) : base
        continue
      }
      pending.map(body)
      if (0x1F1E6...0x1F1FF).contains(scalar.value) {
        // A flag becomes its two letters.
        pending = Glyph(text: String(Unicode.Scalar(UInt8(scalar.value - 0x1F1E6 + 65))), width: 1)
      } else {
        pending = width.map { Glyph(text: String(scalar), width: $0) } ?? replacement
      }
    }
    body(pending ?? space)
  }

  /// Whether a scalar could command a terminal or turn the text around.
  static func isControl(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0..<0x20, 0x7F..<0xA0, 0x2028...0x202E, 0x2066...0x2069: true
    default: false
    }
  }

  /// Joiners, variation selectors, skin tones, keycaps and tags. The non-joiner is spelling, as in Persian, and stays.
  private static func isDecoration(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0x200B, 0x200D...0x200F, 0x20E3, 0xFE00...0xFE0F, 0xFEFF, 0x1F3FB...0x1F3FF, 0xE0000...0xE01EF: true
    default: false
    }
  }

  /// The ASCII replacement for a terminal without UTF-8. It has the same width as the glyph.
  var ascii: String {
    guard let scalar = text.unicodeScalars.first else { return "" }
    if scalar.isASCII { return String(scalar) }
    let table: [(from: String, to: String)] = [
      ("─–—−", "-"), ("━═", "="), ("│▎", "|"), ("┃║█▆▌", "#"), ("╭╮╰╯┏┓┗┛╔╗╚╝├┤┼", "+"), ("•●◆✎■", "*"), ("○◇◌☐", "o"),
      ("·…", "."), ("‹←", "<"), ("›→▸↵↪", ">"), ("↑", "^"), ("↓▽", "v"), ("✓✗", "x"), ("▲", "!"), ("“”", "\""),
      ("‘’", "'"),
      ("àáâãäå", "a"), ("èéêë", "e"), ("ìíîï", "i"), ("òóôõöø", "o"), ("ùúûü", "u"), ("ç", "c"), ("ñ", "n"),
    ]
    return table.first { $0.from.unicodeScalars.contains(scalar) }?.to ?? String(repeating: "?", count: width)
  }
}
