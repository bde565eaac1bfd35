import SystemKit
import TransitDomain

/// Converts a file to UTF-8. The system's `iconv` does the converting.
enum TextDecoding {
  private static let mark: [UInt8] = [0xEF, 0xBB, 0xBF]
  /// How zip files, old Excel files and gzip files start.
  private static let archives: [[UInt8]] = [[0x50, 0x4B, 3, 4], [0xD0, 0xCF, 0x11, 0xE0], [0x1F, 0x8B]]

  /// Programs write these wider encodings under the older names, and so browsers read the names that way.
  private static let widerEncodings: [String: [String]] = [
    "CP932": ["shiftjis", "sjis", "xsjis", "mskanji", "csshiftjis"], "EUC-JP-MS": ["eucjp", "xeucjp"],
    "Windows-1252": ["latin1", "l1", "iso88591", "ascii", "usascii", "cp819"],
    "Windows-1254": ["latin5", "l5", "iso88599"],
    "Windows-874": ["tis620", "iso885911"], "GB18030": ["gb2312", "gbk", "xgbk", "chinese"],
    "CP949": ["euckr", "ksc5601", "ksc56011987", "korean"], "BIG5-HKSCS": ["big5"],
  ]

  /// Returns the text as valid UTF-8 without a byte-order mark. The log has the encoding, if the user has named one.
  static func utf8(_ bytes: [UInt8], log: ImportLog) throws(TransitError) -> [UInt8] {
    if archives.contains(where: bytes.starts) { throw .importFailed(.notText) }
    var encoding = log.encoding
    if encoding == nil { encoding = try usualEncoding(of: bytes, log: log) }
    var text = bytes
    if let encoding { text = try convert(bytes, from: encoding) }
    return text.starts(with: mark) ? Array(text.dropFirst(mark.count)) : text
  }

  /// Returns the encoding that a spreadsheet would have saved these bytes in, or nil if they are UTF-8 already.
  private static func usualEncoding(of bytes: [UInt8], log: ImportLog) throws(TransitError) -> String? {
    if bytes.starts(with: [0xFF, 0xFE, 0, 0]) || bytes.starts(with: [0, 0, 0xFE, 0xFF]) { return "UTF-32" }
    if bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF]) { return "UTF-16" }
    if bytes.count >= 2, (bytes[0] == 0) != (bytes[1] == 0) { return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE" }
    guard String(validating: bytes, as: UTF8.self) == nil else { return nil }
    // Reading a UTF-8 file as Windows-1252 because of one bad byte would garble all its other text.
    let lines = bytes.split(separator: 0x0A, omittingEmptySubsequences: false)
    func isValid(_ line: ArraySlice<UInt8>) -> Bool { String(validating: line, as: UTF8.self) != nil }
    if bytes.starts(with: mark) || lines.contains(where: { $0.contains { $0 >= 0x80 } && isValid($0) }) {
      throw .invalidRecord(.invalidUTF8, line: (lines.firstIndex { !isValid($0) } ?? 0) + 1)
    }
    log.note("The text is not Unicode, so it was read as Windows-1252.", remedy: .nameEncoding)
    return "Windows-1252"
  }

  private static func convert(_ bytes: [UInt8], from encoding: String) throws(TransitError) -> [UInt8] {
    let meant = widerEncodings.first { $0.value.contains(Vocabularies.key(encoding)) }?.key ?? encoding
    func run(_ input: [UInt8]) throws(TransitError) -> ChildProcess.Result {
      do {
        return try ChildProcess(["iconv", "--from-code=" + meant, "--to-code=UTF-8"]).run(
          input: input, timeout: .seconds(60))
      } catch {
        throw TransitError(error)
      }
    }
    // After a slash, iconv takes options that would drop characters silently. An empty name means the locale's encoding.
    guard !encoding.isBlank, !encoding.contains("/") else { throw .importFailed(.unknownEncoding(encoding)) }
    let result = try run(bytes)
    guard result.status != 0 || result.output.contains(0) else { return result.output }
    guard try run([]).status == 0 else { throw .importFailed(.unknownEncoding(encoding)) }
    var lines = LineCounter(result.output)
    throw .invalidRecord(.notInEncoding(encoding), line: lines.line(at: result.output.firstIndex(of: 0) ?? .max))
  }
}
