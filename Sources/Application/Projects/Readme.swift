import SystemKit
import TransitDomain

/// Finds a description for a project in its repository's README.
enum Readme {
  private static let byteLimit: Int = 16 << 10
  private static let characterLimit: Int = 200

  /// Returns the first sentence of prose, or nil if the folder has no README with one.
  static func firstSentence(in folder: String) throws -> String? {
    let paths = try FileSystem.names(in: folder).filter { $0.lowercased().hasPrefix("readme") }
      .sorted { ($0.count, $0) < ($1.count, $1) }.map { folder + "/" + $0 }
    guard let path = paths.first(where: { FileSystem.kind(of: $0) == .file }) else { return nil }
    let text = String(decoding: try File(path).read(upTo: byteLimit), as: UTF8.self)
    let paragraphs = text.lines.map(\.trimmed).split { $0.isEmpty || $0.hasPrefix("#") }
    guard let prose = paragraphs.first(where: isProse) else { return nil }
    let plain = withoutMarkup(prose.joined(separator: " "))
    let sentence = plain.firstRange(of: ". ").map { plain[...$0.lowerBound] } ?? plain[...]
    return String(sentence.prefix(characterLimit)).unlessBlank
  }

  /// Returns false for badges, HTML, code and a heading that is underlined.
  private static func isProse(_ lines: ArraySlice<String>) -> Bool {
    let isHeading = lines.contains { $0.allSatisfy("=-".contains) }
    return !isHeading && lines.first?.drop(while: "*> ".contains).first?.isLetter == true
  }

  private static func withoutMarkup(_ text: String) -> String {
    var text = text
    while let start = text.firstRange(of: "]("), let end = text[start.upperBound...].firstIndex(of: ")") {
      text.removeSubrange(start.lowerBound...end)
    }
    return String(text.drop(while: "> ".contains).filter { !"*`[]".contains($0) })
  }
}
