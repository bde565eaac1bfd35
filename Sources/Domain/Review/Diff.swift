/// What changed between two trees, as git tells it.
package struct Diff: Sendable {
  package struct File: Equatable, Sendable {
    package let path: String
    package let added: Int
    package let removed: Int
    /// The index in `Diff.lines` of the file's first line.
    package fileprivate(set) var start: Int = 0
    /// The line endings that occur in the diff of this file.
    package fileprivate(set) var hasLF: Bool = false
    package fileprivate(set) var hasCRLF: Bool = false
  }

  package struct Line: Sendable {
    package enum Kind: Sendable { case file, hunk, note, context, added, removed }

    package let kind: Kind
    /// The line without its ending. In code, each invisible byte is replaced by a stand-in such as `<E9>`.
    package fileprivate(set) var text: String
    package let file: Int
    /// The line number in the new file. A removed line has the number of the line that is now in its place.
    package var number: Int = 0
    /// For a removed line, the index of the added line that replaces it, and the other way round.
    package var partner: Int?
    /// Where `text` has stand-ins, in UTF-8 offsets.
    package fileprivate(set) var standIns: [Range<Int>] = []
    package fileprivate(set) var endsInCR: Bool = false
    /// Whether this is the last line of a file that does not end in a newline.
    package fileprivate(set) var lacksNewline: Bool = false

    package var isCode: Bool { kind == .context || kind == .added || kind == .removed }

    fileprivate mutating func show(_ bytes: ArraySlice<UInt8>) {
      let visible = VisibleText(bytes)
      text = visible.text
      standIns = visible.standIns
    }
  }

  /// The numbers of unchanged lines that can be shown around each change. The last stands for the whole file.
  package static let contexts: [Int] = [3, 15, 1_000_000]
  /// How many bytes of a patch are read.
  package static let byteLimit: Int = 8 << 20
  private static let lineLimit: Int = 300_000
  private static let widthLimit: Int = 2000
  /// How many bytes of a shortened line are kept before its first difference.
  private static let leadIn: Int = 100
  private static let notes: [(start: String, text: String?)] = [
    ("new file", "A new file"), ("deleted file", "Deleted"),
    ("Binary files", "A binary or very large file, which is not shown"),
    ("rename from", nil), ("new mode", nil),
  ]

  package private(set) var files: [File] = []
  package private(set) var lines: [Line] = []
  /// Whether its files are the parts of a spec.
  package var isOfSpec: Bool = false

  /// Lists every line of some texts as unchanged.
  package init(showing texts: [(path: String, text: String)]) {
    for (path, text) in texts {
      files.append(File(path: path, added: 0, removed: 0, start: lines.count))
      lines.append(Line(kind: .file, text: path, file: files.count - 1))
      for (index, bytes) in Array(text.utf8).split(separator: 0x0A, omittingEmptySubsequences: false).enumerated() {
        var line = Line(kind: .context, text: "", file: files.count - 1, number: index + 1)
        line.show(bytes)
        lines.append(line)
      }
    }
  }

  /// - Parameters:
  ///   - counts: The output of `--numstat -z`.
  ///   - patch: That of `--patch`, with the files in the same order. Without it there are no lines.
  ///   - omissions: Paths to name at the end, each with the reason why it is not shown.
  package init(counts: [UInt8], patch: [UInt8] = [], omissions: [Omission] = []) {
    var fields = counts.split(separator: 0).map { String(decoding: $0, as: UTF8.self) }[...]
    while let field = fields.popFirst() {
      let parts = field.split(separator: "\t", maxSplits: 2, omittingEmptySubsequences: false)
      guard parts.count == 3 else { continue }
      // A renamed file has its old and its new path in fields of their own.
      let path = parts[2].isEmpty ? fields.dropFirst().first ?? "" : String(parts[2])
      fields = fields.dropFirst(parts[2].isEmpty ? 2 : 0)
      files.append(File(path: path, added: Int(parts[0]) ?? 0, removed: Int(parts[1]) ?? 0))
    }
    let longLines = read(patch)
    nameFilesPastTheLimit(isCut: patch.count > Self.byteLimit)
    pairLines()
    shorten(longLines)
    for omission in omissions {
      files.append(File(path: omission.path, added: 0, removed: 0, start: lines.count))
      lines.append(Line(kind: .file, text: omission.path, file: files.count - 1))
      lines.append(Line(kind: .note, text: omission.reason.note, file: files.count - 1))
    }
  }

  /// Reads the lines. Those over the width limit get no text yet, and their bytes are returned by index.
  private mutating func read(_ patch: [UInt8]) -> [Int: ArraySlice<UInt8>] {
    var longLines: [Int: ArraySlice<UInt8>] = [:]
    var header: ArraySlice<UInt8> = []
    var file = -1
    // The current line number in the new file. It is nil until the file's first hunk.
    var number: Int?
    for bytes in patch.split(separator: 0x0A, maxSplits: 2 * Self.lineLimit).dropLast(patch.last == 0x0A ? 0 : 1) {
      guard lines.count < Self.lineLimit else { break }
      let endsInCR = bytes.last == 0x0D
      let content = bytes.dropLast(endsInCR ? 1 : 0)
      func text() -> String { String(decoding: content.prefix(Self.widthLimit), as: UTF8.self) }
      if bytes.starts(with: "diff --git ".utf8) {
        number = nil
        // Git lists a file twice if it became a symbolic link.
        guard bytes != header, file + 1 < files.count else { continue }
        header = bytes
        file += 1
        files[file].start = lines.count
        lines.append(Line(kind: .file, text: files[file].path, file: file))
      } else if file >= 0, bytes.starts(with: "@@".utf8) {
        number = Int(text().drop { $0 != "+" }.dropFirst().prefix(while: \.isNumber)).map { max(1, $0) }
        lines.append(Line(kind: .hunk, text: text(), file: file))
      } else if number != nil, bytes.first == UInt8(ascii: "\\") {
        lines[lines.count - 1].lacksNewline = true
      } else if let current = number {
        guard let kind = [0x20: Line.Kind.context, 0x2B: .added, 0x2D: .removed][bytes.first] else { continue }
        var line = Line(kind: kind, text: "", file: file, number: current, endsInCR: endsInCR)
        if content.count > Self.widthLimit {
          longLines[lines.count] = content.dropFirst()
        } else {
          line.show(content.dropFirst())
        }
        lines.append(line)
        if endsInCR {
          files[file].hasCRLF = true
        } else {
          files[file].hasLF = true
        }
        if kind != .removed { number = current + 1 }
      } else if let note = Self.notes.first(where: { bytes.starts(with: $0.start.utf8) }) {
        lines.append(Line(kind: .note, text: note.text ?? text(), file: file))
      }
    }
    return longLines
  }

  /// Gives a heading and a note to each file that was not read to its end.
  private mutating func nameFilesPastTheLimit(isCut: Bool) {
    guard isCut || lines.count >= Self.lineLimit, let last = lines.last?.file else { return }
    let note = "The rest is over the limit of 300,000 lines or 8 MiB. `transit diff` prints all of it"
    for file in last..<files.count {
      if file > last {
        files[file].start = lines.count
        lines.append(Line(kind: .file, text: files[file].path, file: file))
      }
      lines.append(Line(kind: .note, text: note, file: file))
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

  /// Cuts each line that is over the limit down to the part where it first differs from its partner.
  /// - Parameter longLines: The bytes of those lines, by their index.
  private mutating func shorten(_ longLines: [Int: ArraySlice<UInt8>]) {
    for (index, bytes) in longLines {
      let other = lines[index].partner.map { longLines[$0] ?? Array(lines[$0].text.utf8)[...] } ?? []
      let common = zip(bytes, other).lazy.prefix { $0 == $1 }.count
      let isCutAtStart = common > Self.widthLimit - Self.leadIn && common < max(bytes.count, other.count)
      let rest = isCutAtStart ? bytes.dropFirst(common - Self.leadIn).drop(while: UTF8.isContinuation) : bytes
      let tail = rest.dropFirst(Self.widthLimit).drop(while: UTF8.isContinuation)
      let ellipsis = Array("…".utf8)
      let part = (isCutAtStart ? ellipsis : []) + rest.dropLast(tail.count) + (tail.isEmpty ? [] : ellipsis)
      lines[index].show(part[...])
    }
  }
}
