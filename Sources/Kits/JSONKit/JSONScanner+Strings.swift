extension JSONScanner {
  package mutating func string() throws(JSONSyntaxError) -> String {
    guard consume("\"") else { throw failure("expected a quoted string") }
    let end = bytes.endOfPlainASCII(from: offset)
    if end < bytes.count, bytes[end] == 0x22 {
      defer { offset = end + 1 }
      return String(decoding: UnsafeBufferPointer(rebasing: bytes[offset..<end]), as: UTF8.self)
    }
    var run = plainRun()
    if consumeByte("\"") { return try text(run) }
    var unescaped: [UInt8] = []
    while true {
      unescaped.append(contentsOf: run)
      if consumeByte("\"") { break }
      guard consumeByte("\\") else { throw failure("a string holds a raw line break or control character") }
      unescaped.append(contentsOf: UTF8.encode(try escapedScalar()) ?? UTF8.encodedReplacementCharacter)
      run = plainRun()
    }
    return try unescaped.withUnsafeBufferPointer { buffer throws(JSONSyntaxError) in try text(buffer) }
  }

  /// Reads a string and returns its bytes without copying them. It throws if the string has an escape.
  package mutating func plainString() throws(JSONSyntaxError) -> UnsafeBufferPointer<UInt8> {
    try expect("\"")
    let run = plainRun()
    guard consumeByte("\"") else { throw failure("expected a plain string") }
    return run
  }

  private mutating func plainRun() -> UnsafeBufferPointer<UInt8> {
    let start = offset
    var end = bytes.endOfPlainASCII(from: offset)
    while end < bytes.count, bytes[end] >= 0x7F { end = bytes.endOfPlainASCII(from: end &+ 1) }
    offset = end
    return UnsafeBufferPointer(rebasing: bytes[start..<end])
  }

  private func text(_ raw: UnsafeBufferPointer<UInt8>) throws(JSONSyntaxError) -> String {
    guard let text = String(validating: raw, as: UTF8.self) else {
      throw JSONSyntaxError(reason: "a string is not valid UTF-8", offset: offset - 1)
    }
    return text
  }

  private mutating func escapedScalar() throws(JSONSyntaxError) -> Unicode.Scalar {
    guard offset < bytes.count else { throw failure("expected an escape") }
    let letter = Unicode.Scalar(bytes[offset])
    offset += 1
    switch letter {
    case "\"", "\\", "/": return letter
    case "b": return "\u{8}"
    case "f": return "\u{C}"
    case "n": return "\n"
    case "r": return "\r"
    case "t": return "\t"
    case "u":
      var code = try codeUnit()
      if (0xD800..<0xDC00).contains(code), consumeByte("\\"), consumeByte("u") {
        let low = try codeUnit()
        if (0xDC00..<0xE000).contains(low) { code = 0x10000 + (code - 0xD800) << 10 + (low - 0xDC00) }
      }
      guard let scalar = Unicode.Scalar(code) else { throw failure("a string holds half a surrogate pair") }
      return scalar
    default:
      offset -= 1
      throw failure("a string holds an unknown escape (write a backslash as two)")
    }
  }

  private mutating func codeUnit() throws(JSONSyntaxError) -> UInt32 {
    var code: UInt32 = 0
    for _ in 0..<4 {
      guard offset < bytes.count, let digit = Character(Unicode.Scalar(bytes[offset])).hexDigitValue else {
        throw failure("expected four hex digits")
      }
      code = code << 4 | UInt32(digit)
      offset += 1
    }
    return code
  }
}
