import TransitDomain

/// Converts a file to UTF-8 from UTF-16 or Windows-1252, which spreadsheets often save in.
enum TextDecoding {
  /// What Windows-1252 has at 0x80 to 0x9F. The rest of it is Latin-1.
  private static let windows: [Unicode.Scalar] = Array(
    "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

  /// Returns the text as valid UTF-8 without a byte-order mark.
  static func utf8(_ bytes: [UInt8]) throws(TransitError) -> [UInt8] {
    if bytes.starts(with: [0x50, 0x4B, 3, 4]) || bytes.starts(with: [0xD0, 0xCF, 0x11, 0xE0])
      || bytes.starts(with: [0x1F, 0x8B])
    {
      throw .importFailed(.notText)
    }
    if bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF]) {
      return try utf16(bytes.dropFirst(2), bigEndian: bytes[0] == 0xFE)
    }
    if bytes.count >= 2, (bytes[0] == 0) != (bytes[1] == 0) { return try utf16(bytes[...], bigEndian: bytes[0] == 0) }
    let hasMark = bytes.starts(with: [0xEF, 0xBB, 0xBF])
    guard String(validating: bytes, as: UTF8.self) == nil else { return hasMark ? Array(bytes.dropFirst(3)) : bytes }
    let lines = bytes.split(separator: 0x0A, omittingEmptySubsequences: false)
    func isValid(_ line: ArraySlice<UInt8>) -> Bool { String(validating: line, as: UTF8.self) != nil }
    // Reading a UTF-8 file as Windows-1252 because of one bad byte would garble all its other text.
    if hasMark || lines.contains(where: { $0.contains { $0 >= 0x80 } && isValid($0) }) {
      throw .invalidRecord(.invalidUTF8, line: (lines.firstIndex { !isValid($0) } ?? 0) + 1)
    }
    var text = String.UnicodeScalarView()
    for byte in bytes { text.append((0x80..<0xA0).contains(byte) ? windows[Int(byte) - 0x80] : Unicode.Scalar(byte)) }
    return Array(String(text).utf8)
  }

  private static func utf16(_ bytes: ArraySlice<UInt8>, bigEndian: Bool) throws(TransitError) -> [UInt8] {
    let units = stride(from: bytes.startIndex, to: bytes.endIndex - 1, by: 2).map { index in
      UInt16(bytes[index + (bigEndian ? 0 : 1)]) << 8 | UInt16(bytes[index + (bigEndian ? 1 : 0)])
    }
    guard bytes.count.isMultiple(of: 2), !units.contains(0), let text = String(validating: units, as: UTF16.self) else {
      throw .importFailed(.invalidUTF16)
    }
    return Array(text.utf8)
  }
}
