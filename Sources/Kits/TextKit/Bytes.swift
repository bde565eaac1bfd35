import CUtf8proc

/// Fast operations on UTF-8 bytes, for the loops that a search runs over every task.
package enum Bytes {
  /// Returns whether `part` occurs in `bytes`. An empty part occurs everywhere.
  package static func contains(_ part: [UInt8], in bytes: Span<UInt8>) -> Bool {
    part.isEmpty || bytes.withUnsafeBufferPointer { occurs(part, in: $0) }
  }

  /// Returns whether `letters` occur in `bytes` in either case.
  ///
  /// Precondition: `letters` holds only the letters a to z, and is not empty.
  package static func contains(lettersInAnyCase letters: [UInt8], in bytes: Span<UInt8>) -> Bool {
    bytes.withUnsafeBufferPointer { source in
      withUnsafeTemporaryAllocation(of: UInt8.self, capacity: source.count) { lowercased in
        for index in 0..<source.count { lowercased[index] = source[index] | 0x20 }
        return occurs(letters, in: UnsafeBufferPointer(start: lowercased.baseAddress, count: source.count))
      }
    }
  }

  package static func isASCII(_ bytes: Span<UInt8>) -> Bool {
    bytes.withUnsafeBufferPointer { source in
      var allBits: UInt8 = 0
      for index in 0..<source.count { allBits |= source[index] }
      return allBits < 0x80
    }
  }

  /// Appends bytes to `output`, with the letters A to Z in lower case.
  package static func appendLowercased(_ bytes: Span<UInt8>, to output: inout [UInt8]) {
    let start = output.count
    bytes.withUnsafeBufferPointer { output.append(contentsOf: $0) }
    output.withUnsafeMutableBufferPointer { all in
      for index in start..<all.count { all[index] |= all[index] &- 65 < 26 ? 0x20 : 0 }
    }
  }

  private static func occurs(_ part: [UInt8], in bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    bytes.count >= part.count && memmem(bytes.baseAddress, bytes.count, part, part.count) != nil
  }
}
