/// Converts byte offsets to line numbers. The offsets must not decrease from one call to the next.
struct LineCounter {
  private let bytes: [UInt8]
  private var line: Int = 1
  private var counted: Int = 0

  init(_ bytes: [UInt8]) { self.bytes = bytes }

  mutating func line(at offset: Int) -> Int {
    while counted < min(offset, bytes.count) {
      if bytes[counted] == 0x0A || (bytes[counted] == 0x0D && !bytes[counted...].starts(with: [0x0D, 0x0A])) {
        line += 1
      }
      counted += 1
    }
    return line
  }
}
