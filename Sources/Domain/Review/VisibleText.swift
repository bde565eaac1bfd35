/// A line of a file as text, in which every byte that would not show has a stand-in such as `^[`, `<E9>` or `<U+200B>`.
struct VisibleText {
  private(set) var text: String = ""
  /// Where the stand-ins are, in UTF-8 offsets of `text`.
  private(set) var standIns: [Range<Int>] = []

  init(_ bytes: ArraySlice<UInt8>) {
    guard bytes.contains(where: { $0 >= 0x7F || ($0 < 0x20 && $0 != 0x09) }) else {
      text = String(decoding: bytes, as: UTF8.self)
      return
    }
    var rest = bytes
    while let first = rest.first {
      let length = max(1, (~first).leadingZeroBitCount)
      guard let scalar = String(validating: rest.prefix(length), as: UTF8.self)?.unicodeScalars.first else {
        append(standIn: "<\(Self.hex(UInt32(first), digits: 2))>")
        rest = rest.dropFirst()
        continue
      }
      append(scalar)
      rest = rest.dropFirst(length)
    }
  }

  private mutating func append(_ scalar: Unicode.Scalar) {
    if scalar == "\t" || scalar == " " || !Self.isInvisible(scalar) {
      text.unicodeScalars.append(scalar)
    } else if scalar.isASCII {
      append(standIn: "^" + String(Unicode.Scalar(UInt8(scalar.value) ^ 0x40)))
    } else {
      append(standIn: "<U+\(Self.hex(scalar.value, digits: 4))>")
    }
  }

  private mutating func append(standIn: String) {
    standIns.append(text.utf8.count..<text.utf8.count + standIn.utf8.count)
    text += standIn
  }

  private static func isInvisible(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.properties.generalCategory {
    case .control, .format, .spaceSeparator, .lineSeparator, .paragraphSeparator: true
    default: scalar.properties.isDefaultIgnorableCodePoint
    }
  }

  private static func hex(_ value: UInt32, digits: Int) -> String {
    let text = String(value, radix: 16, uppercase: true)
    return String(repeating: "0", count: max(0, digits - text.count)) + text
  }
}

extension String {
  /// The text with a stand-in for each character that would not show, so that a reader sees all that an agent would.
  package var visible: String { lines.map { VisibleText(Array($0.utf8)[...]).text }.joined(separator: "\n") }
}
