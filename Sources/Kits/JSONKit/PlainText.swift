extension UnsafeBufferPointer<UInt8> {
  /// Skips printable ASCII that needs no escape in a JSON string, eight bytes at a time where it can.
  /// - Returns: The position of the first other byte, or the end.
  func endOfPlainASCII(from start: Int) -> Int {
    var index = start
    while index &+ 8 <= count {
      let word = UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: index, as: UInt64.self)
      guard Self.isPlain(word) else { break }
      index &+= 8
    }
    while index < count, self[index] &- 0x20 < 0x5F, self[index] != 0x22, self[index] != 0x5C { index &+= 1 }
    return index
  }

  /// Returns whether none of eight bytes needs attention. Each of the four terms sets the top bit of any byte of its
  /// kind.
  private static func isPlain(_ word: UInt64) -> Bool {
    let each: UInt64 = 0x0101_0101_0101_0101
    let controls = word &- 0x20 &* each
    let pastASCII = word | (word &+ each)
    let quotes = (word ^ (0x22 &* each)) &- each
    let backslashes = (word ^ (0x5C &* each)) &- each
    return (controls | pastASCII | quotes | backslashes) & (0x80 &* each) == 0
  }
}
