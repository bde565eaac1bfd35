/// The CRC-32 checksum of zlib and gzip. Stored data depends on its results, so they must never change.
package enum CRC32 {
  private static let table: [UInt32] = (0..<256).map { (byte: UInt32) in
    (0..<8).reduce(byte) { value, _ in value & 1 == 1 ? 0xEDB8_8320 ^ (value >> 1) : value >> 1 }
  }

  /// Returns the checksum of bytes as eight lower-case hex digits.
  package static func hex(of bytes: Span<UInt8>) -> String {
    let digits = String(bytes.withUnsafeBufferPointer(checksum), radix: 16)
    return String(repeating: "0", count: 8 - digits.utf8.count) + digits
  }

  /// Returns the checksum of a text's UTF-8 as eight lower-case hex digits.
  package static func hex(of text: String) -> String {
    let utf8 = text.utf8
    return hex(of: utf8.span)
  }

  private static func checksum(_ bytes: UnsafeBufferPointer<UInt8>) -> UInt32 {
    table.withUnsafeBufferPointer { table in
      var sum = UInt32.max
      var index = 0
      while index < bytes.count {
        sum = table[Int((sum ^ UInt32(bytes[index])) & 0xFF)] ^ (sum >> 8)
        index &+= 1
      }
      return ~sum
    }
  }
}
