import TransitCore
import TransitServices

/// What reading a file gave.
struct SourceFile {
  var format: ImportFormat?
  var records: [SourceRecord] = []
  /// What comes from Transit's own export, and needs no interpreting.
  var batch: ImportBatch = ImportBatch()
  /// How many records were passed over, by reason.
  var skipped: [String: Int] = [:]
  /// What the user should know about how the file was read.
  var notes: [String] = []

  /// - Parameter progress: Told how much of the file is read, from 0 to 1.
  init(_ raw: [UInt8], format wanted: ImportFormat?, progress: (Double) -> Void) throws(TransitError) {
    let bytes = Self.unfenced(try TextDecoding.utf8(raw))
    let start = bytes.lazy.filter { $0 > 0x20 }.prefix(2).map { Character(Unicode.Scalar($0)) }
    guard !start.isEmpty else { throw .invalid("The file is empty.") }
    let looksLikeJSON = start.first == "{" || ["[{", "[[", "[]", "[", "//", "/*"].contains(String(start))
    format = wanted
    if wanted?.isTable ?? !looksLikeJSON {
      try readTable(bytes) { progress(Double($0) / Double(bytes.count)) }
    } else {
      try readJSON(bytes) { progress(Double($0) / Double(bytes.count)) }
    }
  }

  /// Text that was copied with its Markdown code fence, without it. The first line stays, so line numbers hold.
  private static func unfenced(_ bytes: [UInt8]) -> [UInt8] {
    let fence = Array("```".utf8)
    guard bytes.starts(with: fence), let end = bytes.lastIndex(where: { $0 > 0x20 }),
      bytes[...end].suffix(3) == fence[...]
    else { return bytes }
    return Array(bytes[...end].dropLast(3).drop { $0 != 0x0A && $0 != 0x0D })
  }

  mutating func skip(_ reason: String) { skipped[reason, default: 0] += 1 }
}
