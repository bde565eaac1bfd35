import JSONKit
import SystemKit
import TextKit
import TransitDomain

/// A JSON object on one line whose first member is a CRC-32 of the rest: `{"sum":"1c291ca3",…}`.
package enum SealedLine {
  static let opening: [UInt8] = Array(#"{"sum":""#.utf8)
  /// The number of bytes up to and including the comma after the checksum.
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

  /// Checks and parses a line that is given without its newline.
  package static func open(_ line: ArraySlice<UInt8>) throws(FormatError) -> JSON {
    try line.withUnsafeBufferPointer { bytes throws(FormatError) in try open(bytes) }
  }

  static func open(_ line: BorrowedBytes) throws(FormatError) -> JSON {
    guard isIntact(line) else { throw FormatError("it does not match its checksum") }
    do { return try JSON(parsing: line) } catch { throw FormatError(error.description) }
  }

  static func checksum(_ bytes: BorrowedBytes) -> String { CRC32.hex(of: bytes.span) }
}
