/// What changed between two trees, as git tells it.
package struct Diff: Sendable {
  package struct File: Equatable, Sendable {
    package let path: String
    package let added: Int
    package let removed: Int
    /// The index in `Diff.lines` of the file's first line.
    package fileprivate(set) var start: Int = 0
  }

  package struct Line: Sendable {
    package enum Kind: Sendable { case file, hunk, note, context, added, removed }

    package let kind: Kind
    package let text: String
    package let file: Int
    /// The line number in the new file. A removed line has the number of the line that is now in its place.
    package var number: Int = 0
    /// For a removed line, the index of the added line that replaces it, and the other way round.
    package var partner: Int?

    package var isCode: Bool { kind == .context || kind == .added || kind == .removed }
  }

  private static let lineLimit: Int = 300_000
  private static let widthLimit: Int = 2000
  private static let notes: [(start: String, text: String?)] = [
    ("new file", "A new file"), ("deleted file", "Deleted"),
    ("Binary files", "A binary or very large file, which is not shown"),
    ("rename from", nil), ("new mode", nil),
  ]

  package private(set) var files: [File] = []
  package private(set) var lines: [Line] = []

  /// - Parameters:
  ///   - counts: The output of `--numstat -z`.
  ///   - patch: That of `--patch`, with the files in the same order. Without it there are no lines.
  package init(counts: [UInt8], patch: [UInt8] = []) {
    var fields = counts.split(separator: 0).map { String(decoding: $0, as: UTF8.self) }[...]
    while let field = fields.popFirst() {
      let parts = field.split(separator: "\t", maxSplits: 2, omittingEmptySubsequences: false)
      guard parts.count == 3 else { continue }
      // A renamed file has its old and its new path in fields of their own.
      let path = parts[2].isEmpty ? fields.dropFirst().first ?? "" : String(parts[2])
      fields = fields.dropFirst(parts[2].isEmpty ? 2 : 0)
      files.append(File(path: path, added: Int(parts[0]) ?? 0, removed: Int(parts[1]) ?? 0))
    }
    read(patch)
    pairLines()
  }

  private mutating func read(_ patch: [UInt8]) {
    var header: ArraySlice<UInt8> = []
    var file = -1
    // The current line number in the new file. It is nil until the file's first hunk.
    var number: Int?
    for bytes in patch.split(separator: 0x0A) {
      func text(dropping count: Int = 0) -> String {
        String(
          decoding: bytes.dropFirst(count).dropLast(bytes.last == 0x0D ? 1 : 0).prefix(Self.widthLimit), as: UTF8.self)
      }
      if bytes.starts(with: "diff --git ".utf8) {
        number = nil
        // Git lists a file twice if it became a symbolic link.
        guard bytes != header, file + 1 < files.count else { continue }
        header = bytes
        file += 1
        files[file].start = lines.count
        lines.append(Line(kind: .file, text: files[file].path, file: file))
      } else if lines.count >= Self.lineLimit {
        if lines.last?.kind != .note {
          lines.append(Line(kind: .note, text: "The rest is past the limit of 300,000 lines", file: file))
        }
      } else if bytes.starts(with: "@@".utf8) {
        number = Int(text().drop { $0 != "+" }.dropFirst().prefix(while: \.isNumber)).map { max(1, $0) }
        lines.append(Line(kind: .hunk, text: text(), file: file))
      } else if let current = number {
        guard let kind = [0x20: Line.Kind.context, 0x2B: .added, 0x2D: .removed][bytes.first] else { continue }
        lines.append(Line(kind: kind, text: text(dropping: 1), file: file, number: current))
        if kind != .removed { number = current + 1 }
      } else if let note = Self.notes.first(where: { bytes.starts(with: $0.start.utf8) }) {
        lines.append(Line(kind: .note, text: note.text ?? text(), file: file))
      }
    }
  }

  private mutating func pairLines() {
    var index = 0
    while index < lines.count {
      let removed = lines[index...].prefix { $0.kind == .removed }.count
      let added = removed == 0 ? 0 : lines[(index + removed)...].prefix { $0.kind == .added }.count
      for old in index..<index + min(removed, added) {
        lines[old].partner = old + removed
        lines[old + removed].partner = old
      }
      index += max(1, removed + added)
    }
  }

  /// Splits a line into words, and marks those that its partner lacks. None is marked if the two have little in common.
  package func words(at index: Int) -> [(text: String, isChanged: Bool)] {
    let whole = [(text: lines[index].text, isChanged: false)]
    guard let partner = lines[index].partner else { return whole }
    let own = Self.words(of: lines[index].text)
    let other = Self.words(of: lines[partner].text)
    guard own.count + other.count <= 400 else { return whole }
    var changed: Set<Int> = []
    for case .insert(let offset, _, _) in own.difference(from: other) { changed.insert(offset) }
    let kept = own.indices.filter { !changed.contains($0) }.map { own[$0] }.joined().count { !$0.isWhitespace }
    guard kept * 3 >= lines[index].text.count(where: { !$0.isWhitespace }) else { return whole }
    return own.enumerated().map { ($0.element, changed.contains($0.offset)) }
  }

  private static func words(of text: String) -> [String] {
    var words: [String] = []
    var isInWord = false
    for character in text {
      let isLetter = character.isLetter || character.isNumber || character == "_"
      if isLetter, isInWord {
        words[words.count - 1].append(character)
      } else {
        words.append(String(character))
      }
      isInWord = isLetter
    }
    return words
  }
}
