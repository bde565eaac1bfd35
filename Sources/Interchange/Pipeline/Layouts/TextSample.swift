import TransitDomain

/// The name and the start of a file, from which its format is recognised.
struct TextSample {
  /// In lower case. It is empty for standard input.
  let fileName: String
  /// The lines of the first 256 KiB that are not blank.
  let lines: [String]
  /// The first two characters that are not white space.
  private let opening: String

  init(of bytes: [UInt8], fileName: String) {
    self.fileName = fileName.lowercased()
    lines = SourceFile.lines(of: Array(bytes.prefix(1 << 18))).filter { !$0.isBlank }
    opening = String(bytes.lazy.filter { $0 > 0x20 }.prefix(2).map { Character(Unicode.Scalar($0)) })
  }

  var isEmpty: Bool { opening.isEmpty }

  /// Whether the text starts like JSON. A checkbox such as `[] Buy milk` does not count.
  var looksLikeJSON: Bool {
    let startsWithBox = lines.first.flatMap(ChecklistLine.init(bare:)) != nil
    return !startsWithBox && (opening.first == "{" || ["[{", "[[", "[]", "[", "//", "/*"].contains(opening))
  }
}
