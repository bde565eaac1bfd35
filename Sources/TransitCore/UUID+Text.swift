@_exported import struct FoundationEssentials.UUID

// Foundation's own conversions go through `sscanf` and `snprintf`; these run once or twice for every stored row.
extension UUID {
  /// The usual 36 characters, in lower case.
  package var text: String {
    withUnsafeBytes(of: uuid) { raw in
      String(unsafeUninitializedCapacity: 36) { output in
        var position = 0
        for (index, byte) in raw.enumerated() {
          if Self.dashComes(before: index) {
            output[position] = UInt8(ascii: "-")
            position += 1
          }
          output[position] = Self.hexDigit(byte >> 4)
          output[position + 1] = Self.hexDigit(byte & 15)
          position += 2
        }
        return position
      }
    }
  }

  package init?(text: String) {
    var text = text
    guard let id = text.withUTF8(UUID.init(ascii:)) else { return nil }
    self = id
  }

  package init?(ascii: UnsafeBufferPointer<UInt8>) {
    guard ascii.count == 36 else { return nil }
    var value: (UInt64, UInt64) = (0, 0)
    let id = withUnsafeMutableBytes(of: &value) { raw -> UUID? in
      var position = 0
      for index in 0..<16 {
        if Self.dashComes(before: index) {
          guard ascii[position] == UInt8(ascii: "-") else { return nil }
          position += 1
        }
        guard let high = Self.hexValue(ascii[position]), let low = Self.hexValue(ascii[position + 1]) else {
          return nil
        }
        raw[index] = high << 4 | low
        position += 2
      }
      return UUID(uuid: raw.load(as: UUIDBytes.self))
    }
    guard let id else { return nil }
    self = id
  }

  private typealias UUIDBytes = (
    UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8
  )

  private static func dashComes(before index: Int) -> Bool { index == 4 || index == 6 || index == 8 || index == 10 }
  private static func hexDigit(_ value: UInt8) -> UInt8 { value < 10 ? value + 48 : value + 87 }

  private static func hexValue(_ digit: UInt8) -> UInt8? {
    if digit &- 48 < 10 { return digit &- 48 }
    let letter = (digit | 0x20) &- 97
    return letter < 6 ? letter &+ 10 : nil
  }
}
