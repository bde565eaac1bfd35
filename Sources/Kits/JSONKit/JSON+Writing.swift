extension JSON {
  /// The value on one line.
  package var bytes: [UInt8] {
    var output: [UInt8] = []
    write(to: &output)
    return output
  }

  package var text: String { String(decoding: bytes, as: UTF8.self) }

  /// The value and a newline, as in a JSON Lines file.
  package var line: [UInt8] { bytes + [0x0A] }

  /// Appends the value on one line. Every control character is escaped, so the output is safe on a terminal.
  package func write(to output: inout [UInt8]) {
    switch self {
    case .null: Self.append("null", to: &output)
    case .bool(let value): Self.append(value ? "true" : "false", to: &output)
    case .int(let value): Self.append(String(value), to: &output)
    case .number(let spelling): Self.append(spelling, to: &output)
    case .string(let value): Self.quote(value, to: &output)
    case .array(let elements):
      output.append(UInt8(ascii: "["))
      for index in elements.indices {
        if index > 0 { output.append(UInt8(ascii: ",")) }
        elements[index].write(to: &output)
      }
      output.append(UInt8(ascii: "]"))
    case .object(let object):
      output.append(UInt8(ascii: "{"))
      for index in object.members.indices {
        if index > 0 { output.append(UInt8(ascii: ",")) }
        Self.quote(object.members[index].key, to: &output)
        output.append(UInt8(ascii: ":"))
        object.members[index].value.write(to: &output)
      }
      output.append(UInt8(ascii: "}"))
    }
  }

  private static func append(_ text: String, to output: inout [UInt8]) {
    var text = text
    text.withUTF8 { output.append(contentsOf: $0) }
  }

  private static func quote(_ text: String, to output: inout [UInt8]) {
    var text = text
    output.append(0x22)
    text.withUTF8 { bytes in
      var start = 0
      var index = bytes.endOfPlainASCII(from: 0)
      while index < bytes.count {
        let byte = bytes[index]
        let isC1Control = byte == 0xC2 && bytes[index + 1] < 0xA0
        guard byte < 0x20 || byte == 0x22 || byte == 0x5C || byte == 0x7F || isC1Control else {
          index = bytes.endOfPlainASCII(from: index &+ 1)
          continue
        }
        output.append(contentsOf: UnsafeBufferPointer(rebasing: bytes[start..<index]))
        append(escape(isC1Control ? bytes[index + 1] : byte), to: &output)
        index += isC1Control ? 2 : 1
        start = index
      }
      output.append(contentsOf: UnsafeBufferPointer(rebasing: bytes[start...]))
    }
    output.append(0x22)
  }

  private static func escape(_ code: UInt8) -> String {
    switch code {
    case 0x22: #"\""#
    case 0x5C: #"\\"#
    case 0x0A: #"\n"#
    case 0x0D: #"\r"#
    case 0x09: #"\t"#
    default: (code < 16 ? #"\u000"# : #"\u00"#) + String(code, radix: 16)
    }
  }
}
