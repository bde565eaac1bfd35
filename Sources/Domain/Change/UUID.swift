/// A 128-bit id. Foundation has one too, and linking that would slow every start.
package struct UUID: Hashable, Comparable, Sendable, CustomStringConvertible {
  private static let length: Int = 36

  private let high: UInt64
  private let low: UInt64

  /// Creates a random id (version 4).
  package init() { self.init(high: .random(in: 0 ... .max), low: .random(in: 0 ... .max), version: 4) }

  /// Derives an id from a text. All machines and versions must derive the same id, so this algorithm must never change.
  package init(naming text: String) {
    func sum(from start: UInt64) -> UInt64 {
      var value = text.utf8.reduce(start) { sum, byte in
        let next = (sum ^ UInt64(byte)) &* 0x100_0000_01B3
        return next ^ next >> 32
      }
      value = (value ^ value >> 30) &* 0xBF58_476D_1CE4_E5B9
      value = (value ^ value >> 27) &* 0x94D0_49BB_1331_11EB
      return value ^ value >> 31
    }
    self.init(high: sum(from: 0xCBF2_9CE4_8422_2325), low: sum(from: 0x9E37_79B9_7F4A_7C15), version: 8)
  }

  /// Overwrites the six bits that say what kind of id it is.
  private init(high: UInt64, low: UInt64, version: UInt64) {
    self.high = high & ~0xF000 | version << 12
    self.low = low >> 2 | 1 << 63
  }

  package init?(text: String) {
    let utf8 = text.utf8
    self.init(ascii: utf8.span)
  }

  /// Reads the usual 36 characters, in either case.
  package init?(ascii: Span<UInt8>) {
    guard ascii.count == Self.length else { return nil }
    var high: UInt64 = 0
    var low: UInt64 = 0
    // The digits are random, so a branch on each one would often be mispredicted.
    let hexValues = Self.hexValues
    var seen: UInt8 = 0
    for position in 0..<Self.length where !Self.isDash(at: position) {
      let value = hexValues[Int(ascii[position])]
      seen |= value
      high = high << 4 | low >> 60
      low = low << 4 | UInt64(value)
    }
    guard seen < 16, ascii[8] == 0x2D, ascii[13] == 0x2D, ascii[18] == 0x2D, ascii[23] == 0x2D else { return nil }
    self.high = high
    self.low = low
  }

  /// Orders ids as their texts sort.
  package static func < (left: UUID, right: UUID) -> Bool { (left.high, left.low) < (right.high, right.low) }

  /// The usual 36 characters, in lower case.
  package var text: String {
    var output = [UInt8](repeating: UInt8(ascii: "-"), count: Self.length)
    var high = high
    var low = low
    for position in 0..<Self.length where !Self.isDash(at: position) {
      let value = UInt8(truncatingIfNeeded: high >> 60)
      output[position] = value &+ (value < 10 ? 48 : 87)
      high = high << 4 | low >> 60
      low <<= 4
    }
    return String(decoding: output, as: UTF8.self)
  }

  /// The first eight characters.
  package var shortText: String { String(text.prefix(8)) }

  package var description: String { text }

  private static func isDash(at position: Int) -> Bool {
    position == 8 || position == 13 || position == 18 || position == 23
  }

  /// The value of each byte as a hex digit, or 255 if it is none.
  private static let hexValues: [UInt8] = (0...255).map { (byte: UInt8) in
    byte &- 48 < 10 ? byte - 48 : (byte | 0x20) &- 97 < 6 ? (byte | 0x20) - 87 : 255
  }
}
