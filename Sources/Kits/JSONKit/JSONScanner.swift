/// Why bytes are not JSON, and where.
package struct JSONSyntaxError: Error, CustomStringConvertible {
  package let reason: String
  package let offset: Int

  package var description: String { "\(reason) at byte \(offset + 1)" }
}

/// A strict RFC 8259 reader over borrowed bytes. It reads whole values, or steps through them piece by piece.
package struct JSONScanner {
  package static let maximumDepth: Int = 64

  let bytes: UnsafeBufferPointer<UInt8>
  package internal(set) var offset: Int = 0

  /// Starts after a byte-order mark, if there is one.
  package init(_ bytes: UnsafeBufferPointer<UInt8>) {
    self.bytes = bytes
    if bytes.count >= 3, bytes[0] == 0xEF, bytes[1] == 0xBB, bytes[2] == 0xBF { offset = 3 }
  }

  /// Skips white space and returns the next byte without consuming it.
  package mutating func peek() -> UInt8? {
    while offset < bytes.count {
      let byte = bytes[offset]
      guard byte == 0x20 || byte == 0x0A || byte == 0x0D || byte == 0x09 else { return byte }
      offset += 1
    }
    return nil
  }

  /// Consumes a punctuation mark if it comes next, and returns whether it did.
  package mutating func consume(_ mark: Unicode.Scalar) -> Bool {
    guard peek() == UInt8(ascii: mark) else { return false }
    offset += 1
    return true
  }

  package mutating func expect(_ mark: Unicode.Scalar) throws(JSONSyntaxError) {
    guard consume(mark) else { throw failure("expected \"\(mark)\"") }
  }

  /// Consumes what follows an element or a member. Returns true for a comma, and false for `closer`.
  package mutating func continues(until closer: Unicode.Scalar) throws(JSONSyntaxError) -> Bool {
    if consume(",") { return true }
    if consume(closer) { return false }
    throw failure("expected \",\" or \"\(closer)\"")
  }

  package mutating func value(depth: Int = 1) throws(JSONSyntaxError) -> JSON {
    switch peek() {
    case UInt8(ascii: "\""): return .string(try string())
    case UInt8(ascii: "{"):
      try open(depth)
      var object = JSONObject()
      if consume("}") { return .object(object) }
      object.members.reserveCapacity(8)
      repeat {
        let key = try string()
        try expect(":")
        object.members.append((key, try value(depth: depth + 1)))
      } while try continues(until: "}")
      return .object(object)
    case UInt8(ascii: "["):
      try open(depth)
      var elements: [JSON] = []
      if consume("]") { return .array(elements) }
      repeat { elements.append(try value(depth: depth + 1)) } while try continues(until: "]")
      return .array(elements)
    case UInt8(ascii: "t"): return try word("true", .bool(true))
    case UInt8(ascii: "f"): return try word("false", .bool(false))
    case UInt8(ascii: "n"): return try word("null", .null)
    default: return try number()
    }
  }

  /// Validates a value and skips it, without building it.
  package mutating func skipValue(depth: Int = 1) throws(JSONSyntaxError) {
    let isObject = peek() == UInt8(ascii: "{")
    guard isObject || peek() == UInt8(ascii: "[") else { return try skipScalar() }
    let closer: Unicode.Scalar = isObject ? "}" : "]"
    try open(depth)
    if consume(closer) { return }
    repeat {
      if isObject {
        guard peek() == UInt8(ascii: "\"") else { throw failure("expected a quoted string") }
        try skipScalar()
        try expect(":")
      }
      try skipValue(depth: depth + 1)
    } while try continues(until: closer)
  }

  private mutating func skipScalar() throws(JSONSyntaxError) {
    if peek() == UInt8(ascii: "\""), case let end = bytes.endOfPlainASCII(from: offset + 1), end < bytes.count,
      bytes[end] == UInt8(ascii: "\"")
    {
      offset = end + 1
    } else {
      _ = try value()
    }
  }

  func failure(_ reason: String) -> JSONSyntaxError {
    JSONSyntaxError(reason: offset < bytes.count ? reason : "the text ends too early", offset: offset)
  }

  private mutating func open(_ depth: Int) throws(JSONSyntaxError) {
    guard depth <= Self.maximumDepth else { throw failure("nested over the limit of \(Self.maximumDepth) levels") }
    offset += 1
  }

  private mutating func word(_ spelling: String, _ value: JSON) throws(JSONSyntaxError) -> JSON {
    guard bytes[offset...].starts(with: spelling.utf8) else { throw failure("expected a value") }
    offset += spelling.utf8.count
    return value
  }

  private mutating func number() throws(JSONSyntaxError) -> JSON {
    let start = offset
    let negative = consumeByte("-")
    let first = offset
    try digits()
    if bytes[first] == UInt8(ascii: "0"), offset > first + 1 { throw failure("a number has a leading zero") }
    let integerEnd = offset
    if consumeByte(".") { try digits() }
    if consumeByte("e") || consumeByte("E") {
      _ = consumeByte("+") || consumeByte("-")
      try digits()
    }
    if offset == integerEnd, offset - first <= 18 {
      var magnitude = 0
      for index in first..<offset { magnitude = magnitude &* 10 &+ Int(bytes[index] &- 48) }
      return .int(negative ? -magnitude : magnitude)
    }
    let spelling = String(decoding: UnsafeBufferPointer(rebasing: bytes[start..<offset]), as: UTF8.self)
    return Int(spelling).map(JSON.int) ?? .number(spelling)
  }

  private mutating func digits() throws(JSONSyntaxError) {
    let start = offset
    while offset < bytes.count, bytes[offset] &- 48 < 10 { offset += 1 }
    guard offset > start else {
      throw failure("expected a value (JSON has no comments, trailing commas or bare words)")
    }
  }

  mutating func consumeByte(_ mark: Unicode.Scalar) -> Bool {
    guard offset < bytes.count, bytes[offset] == UInt8(ascii: mark) else { return false }
    offset += 1
    return true
  }
}

extension JSON {
  /// Reads exactly one value.
  package init(parsing bytes: UnsafeBufferPointer<UInt8>) throws(JSONSyntaxError) {
    var scanner = JSONScanner(bytes)
    self = try scanner.value()
    guard scanner.peek() == nil else { throw scanner.failure("more text follows the value") }
  }

  package init(parsing bytes: [UInt8]) throws(JSONSyntaxError) {
    self = try bytes.withUnsafeBufferPointer { buffer throws(JSONSyntaxError) in try JSON(parsing: buffer) }
  }

  package init(parsing text: String) throws(JSONSyntaxError) { try self.init(parsing: Array(text.utf8)) }
}
