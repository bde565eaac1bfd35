import TextKit

/// Text in the form that searches compare: without case, accents or invisible characters.
package struct FoldedText: Hashable, Sendable {
  /// Replacements for letters that look accented but have no decomposition in Unicode.
  private static let plainLetters: [Unicode.Scalar: String] = [
    "ı": "i", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "æ": "ae", "œ": "oe",
  ]

  private var bytes: [UInt8] = []

  package init(_ text: String) { append(text) }

  package var text: String { String(decoding: bytes, as: UTF8.self) }
  package var isEmpty: Bool { bytes.isEmpty }

  package func contains(_ part: FoldedText) -> Bool { Bytes.contains(part.bytes, in: bytes.span) }

  /// Folds a text and appends it. Runs of ASCII, which make up most text, skip the slower Unicode tables.
  package mutating func append(_ text: String) {
    let utf8 = text.utf8
    let source = utf8.span
    if Bytes.isASCII(source) { return Bytes.appendLowercased(source, to: &bytes) }
    var start = 0
    while start < source.count {
      let isASCII = source[start] < 0x80
      var end = start + 1
      while end < source.count, (source[end] < 0x80) == isASCII { end += 1 }
      let run = source.extracting(start..<end)
      if isASCII {
        Bytes.appendLowercased(run, to: &bytes)
      } else {
        appendFolded(run)
      }
      start = end
    }
  }

  private mutating func appendFolded(_ run: Span<UInt8>) {
    var scalars = Normalization.foldedAndDecomposed(run)
    scalars.removeAll(where: Self.isAccent)
    // Without composing again, one Korean or Japanese syllable would be found inside another.
    for scalar in Normalization.composed(scalars) {
      bytes += (Self.plainLetters[scalar] ?? String(scalar)).utf8
    }
  }

  /// Returns whether a search ignores a mark: the accents of Latin, Greek and Cyrillic, and the optional vowels of
  /// Hebrew and Arabic. In other scripts, a mark makes a different letter.
  private static func isAccent(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0x0300...0x036F, 0x1AB0...0x1AFF, 0x1DC0...0x1DFF, 0x05B0...0x05BD, 0x064B...0x0652: true
    default: false
    }
  }
}
