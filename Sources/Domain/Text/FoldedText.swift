import CUtf8proc

/// Text in the form that searches compare: without case, accents or invisible characters.
package struct FoldedText: Hashable, Sendable {
  /// Letters that look accented, and that Unicode does not take apart.
  private static let plainLetters: [Unicode.Scalar: String] = [
    "ı": "i", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "æ": "ae", "œ": "oe",
  ]

  private var bytes: [UInt8] = []

  package init(_ text: String) { append(text) }

  package var text: String { String(decoding: bytes, as: UTF8.self) }
  package var isEmpty: Bool { bytes.isEmpty }

  package func contains(_ part: FoldedText) -> Bool {
    part.isEmpty || memmem(bytes, bytes.count, part.bytes, part.bytes.count) != nil
  }

  package mutating func append(_ text: String) {
    var text = text
    text.withUTF8 { source in
      // Most text is all ASCII, and the rest has long stretches of it, which need no tables.
      var start = 0
      while start < source.count {
        let isASCII = source[start] < 0x80
        var end = start + 1
        while end < source.count, (source[end] < 0x80) == isASCII { end &+= 1 }
        let run = UnsafeBufferPointer(rebasing: source[start..<end])
        if isASCII {
          appendLowercased(run)
        } else {
          appendFolded(run)
        }
        start = end
      }
    }
  }

  private mutating func appendLowercased(_ ascii: UnsafeBufferPointer<UInt8>) {
    let start = bytes.count
    bytes.append(contentsOf: ascii)
    bytes.withUnsafeMutableBufferPointer { all in
      for index in start..<all.count { all[index] |= all[index] &- 65 < 26 ? 0x20 : 0 }
    }
  }

  private mutating func appendFolded(_ run: UnsafeBufferPointer<UInt8>) {
    let needed = utf8proc_decompose(run.baseAddress, run.count, nil, 0, FOLDING)
    guard needed > 0 else { return }
    var codes = [Int32](repeating: 0, count: needed)
    utf8proc_decompose(run.baseAddress, run.count, &codes, needed, FOLDING)
    codes.removeAll(where: Self.isAccent)
    // What is left belongs together again, or one Korean or Japanese syllable would be found inside another.
    let count = utf8proc_normalize_utf32(&codes, codes.count, COMPOSING)
    for case let scalar? in codes.prefix(max(0, count)).map({ Unicode.Scalar(UInt32($0)) }) {
      bytes += (Self.plainLetters[scalar] ?? String(scalar)).utf8
    }
  }

  /// The marks of Latin, Greek and Cyrillic, and the optional vowels of Hebrew and Arabic. In other scripts, a mark
  /// makes another letter.
  private static func isAccent(_ code: Int32) -> Bool {
    switch code {
    case 0x0300...0x036F, 0x1AB0...0x1AFF, 0x1DC0...0x1DFF, 0x05B0...0x05BD, 0x064B...0x0652: true
    default: false
    }
  }
}
