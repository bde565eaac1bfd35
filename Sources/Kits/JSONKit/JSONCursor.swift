/// The position of a value in a JSON text. The value is parsed only on request, so a long list can be read one element
/// at a time.
package struct JSONCursor {
  private let bytes: [UInt8]
  package let offset: Int

  /// Validates a whole text and returns its top-level values, which may or may not be separated by commas.
  package static func values(in bytes: [UInt8]) throws(JSONSyntaxError) -> [JSONCursor] {
    try JSONCursor(bytes: bytes, offset: 0).scan { scanner throws(JSONSyntaxError) in
      var values: [JSONCursor] = []
      while scanner.peek() != nil {
        values.append(JSONCursor(bytes: bytes, offset: scanner.offset))
        try scanner.skipValue()
        _ = scanner.consume(",")
      }
      return values
    }
  }

  package var isArray: Bool { bytes[offset] == UInt8(ascii: "[") }
  package var isObject: Bool { bytes[offset] == UInt8(ascii: "{") }

  package func value() throws(JSONSyntaxError) -> JSON {
    try scan { scanner throws(JSONSyntaxError) in try scanner.value() }
  }

  /// Returns the elements of an array, or none for any other value.
  package func elements(limit: Int = .max) throws(JSONSyntaxError) -> [JSONCursor] {
    try scan { scanner throws(JSONSyntaxError) in
      var elements: [JSONCursor] = []
      guard scanner.consume("["), !scanner.consume("]") else { return elements }
      repeat {
        elements.append(try next(in: &scanner))
        if elements.count == limit { break }
      } while try scanner.continues(until: "]")
      return elements
    }
  }

  /// Returns the members of an object, or none for any other value.
  package func members() throws(JSONSyntaxError) -> [(key: String, value: JSONCursor)] {
    try scan { scanner throws(JSONSyntaxError) in
      var members: [(key: String, value: JSONCursor)] = []
      guard scanner.consume("{"), !scanner.consume("}") else { return members }
      repeat {
        let key = try scanner.string()
        try scanner.expect(":")
        members.append((key, try next(in: &scanner)))
      } while try scanner.continues(until: "}")
      return members
    }
  }

  private func next(in scanner: inout JSONScanner) throws(JSONSyntaxError) -> JSONCursor {
    _ = scanner.peek()
    let cursor = JSONCursor(bytes: bytes, offset: scanner.offset)
    try scanner.skipValue()
    return cursor
  }

  private func scan<Value>(_ body: (inout JSONScanner) throws(JSONSyntaxError) -> Value) throws(JSONSyntaxError)
    -> Value
  {
    try bytes.withUnsafeBufferPointer { buffer throws(JSONSyntaxError) in
      var scanner = JSONScanner(buffer)
      scanner.offset = max(scanner.offset, offset)
      return try body(&scanner)
    }
  }
}
