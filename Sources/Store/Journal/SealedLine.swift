import JSONKit
import SystemKit
import TransitDomain

/// A JSON object on one line whose first member is a CRC-32 of the rest: `{"sum":"1c291ca3",…}`.
package enum SealedLine {
  static let opening: [UInt8] = Array(#"{"sum":""#.utf8)
  /// The bytes up to and including the comma after the sum.
  static let sealLength: Int = opening.count + 10

  /// Appends the line and its newline. The object must not be empty.
  package static func append(_ object: JSONObject, to output: inout [UInt8]) {
    let start = output.count
    output += opening
    output += "00000000\"".utf8
    JSON.object(object).write(to: &output)
    output[start + sealLength - 1] = UInt8(ascii: ",")
    let sum = output[(start + sealLength)...].withUnsafeBufferPointer(checksum)
    for (index, digit) in sum.utf8.enumerated() { output[start + opening.count + index] = digit }
    output.append(0x0A)
  }

  static func isIntact(_ line: BorrowedBytes) -> Bool {
    line.count > sealLength && line.starts(with: opening) && line[sealLength - 2] == UInt8(ascii: "\"")
      && line[sealLength - 1] == UInt8(ascii: ",")
      && line[opening.count...].starts(with: checksum(BorrowedBytes(rebasing: line[sealLength...])).utf8)
  }

  package static func open(_ line: BorrowedBytes) throws(FormatError) -> JSON {
    guard isIntact(line) else { throw FormatError("it does not match its checksum") }
    do { return try JSON(parsing: line) } catch { throw FormatError(error.description) }
  }

  /// The CRC-32 of zlib and gzip, as eight hex digits.
  package static func checksum(_ bytes: BorrowedBytes) -> String {
    table.withUnsafeBufferPointer { table in
      var sum = UInt32.max
      var index = 0
      while index < bytes.count {
        sum = table[Int((sum ^ UInt32(bytes[index])) & 0xFF)] ^ (sum >> 8)
        index &+= 1
      }
      return Int(~sum).padded(to: 8, radix: 16)
    }
  }

  private static let table: [UInt32] = (0..<256).map { (byte: UInt32) in
    (0..<8).reduce(byte) { value, _ in value & 1 == 1 ? 0xEDB8_8320 ^ (value >> 1) : value >> 1 }
  }
}
