/// A value in a JSON text, which is parsed only when it is asked for. So a long list can be read one element at a time.
package struct JSONCursor {
  private let bytes: [UInt8]
  package let offset: Int

  /// The values that stand one after another in a text, with or without commas between them. It checks all of the text.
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

  /// None unless it is an array.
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

  /// None unless it is an object.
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
