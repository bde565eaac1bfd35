import Glibc

/// Bytes that are valid only during the call that they are passed to. Only the kits and the store may use them.
package typealias BorrowedBytes = UnsafeBufferPointer<UInt8>

extension File {
  /// Calls `body` with each complete line, without its newline, and the line's offset. It does not load the whole file.
  /// - Returns: The offset after the last newline.
  @discardableResult
  package func forEachLine(from start: Int = 0, upTo end: Int = .max, _ body: (BorrowedBytes, Int) throws -> Void)
    throws -> Int
  {
    var buffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 1 << 16)
    defer { buffer.deallocate() }
    var offset = start
    while offset < end {
      let count = min(try read(into: buffer, at: offset), end - offset)
      let chunk = BorrowedBytes(rebasing: buffer[..<count])
      let used = try chunk.forEachLine { line, position in try body(line, offset + position) }
      offset += used
      if used > 0 { continue }
      if count < buffer.count { return offset }
      buffer.deallocate()
      buffer = .allocate(capacity: count * 4)
    }
    return offset
  }

  /// Returns the line that starts at `offset`, or nil if no newline ends it.
  package func line(at offset: Int) throws(SystemError) -> [UInt8]? {
    var size = 2048
    while true {
      var bytes = try read(upTo: size, at: offset)
      if let end = bytes.withUnsafeBufferPointer({ $0.nextNewline(from: 0) }) {
        bytes.removeLast(bytes.count - end)
        return bytes
      }
      if bytes.count < size { return nil }
      size *= 8
    }
  }
}

extension UnsafeBufferPointer<UInt8> {
  /// Calls `body` with each whole line and its position, and returns the position after the last newline.
  @discardableResult
  package func forEachLine(_ body: (BorrowedBytes, Int) throws -> Void) rethrows -> Int {
    var start = 0
    while let end = nextNewline(from: start) {
      try body(BorrowedBytes(rebasing: self[start..<end]), start)
      start = end + 1
    }
    return start
  }

  package func nextNewline(from start: Int) -> Int? {
    guard let base = baseAddress, start < count, let found = memchr(base + start, 10, count - start) else { return nil }
    return UnsafeRawPointer(found) - UnsafeRawPointer(base)
  }
}
