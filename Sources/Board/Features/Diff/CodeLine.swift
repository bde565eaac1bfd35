import TerminalKit
import TransitDomain
import TransitPresentation

/// One line of code in a diff, as the characters that are shown for it. It can be wrapped or scrolled sideways.
struct CodeLine {
  /// Everything that decides a character's style.
  private struct Look: Equatable {
    var syntax: Syntax?
    var isChanged: Bool = false
    /// Whether it stands for something that cannot be seen.
    var isStandIn: Bool = false
    var isFound: Bool = false
  }

  private struct Cell {
    let character: Character
    var look: Look
  }

  private let kind: Diff.Line.Kind
  private var cells: [Cell] = []

  /// - Parameter search: The text to underline.
  init(at index: Int, of diff: Diff, colors: [SyntaxRun], search: String) {
    let line = diff.lines[index]
    kind = line.kind
    let endOfText = line.text.utf8.count - line.text.utf8.reversed().prefix { $0 == 0x20 || $0 == 0x09 }.count
    let found = Self.range(of: search, in: line.text)
    var colors = colors[...]
    var standIns = line.standIns[...]
    var offset = 0
    for word in diff.words(at: index) {
      for character in word.text {
        colors = colors.drop { $0.range.upperBound <= offset }
        standIns = standIns.drop { $0.upperBound <= offset }
        let look = Look(
          syntax: colors.first.flatMap { $0.range.contains(offset) ? $0.syntax : nil }, isChanged: word.isChanged,
          isStandIn: standIns.first?.contains(offset) == true, isFound: found.contains(offset))
        let isTrailing = kind != .context && offset >= endOfText
        switch character {
        case "\t": append(word.isChanged || isTrailing ? "→   " : "    ", look)
        case " " where isTrailing: append("·", look)
        default: cells.append(Cell(character: character, look: look))
        }
        offset += character.utf8.count
      }
    }
    let other = line.partner.map { diff.lines[$0] }
    // If every line of a file ends in CRLF, its heading says so once.
    if line.endsInCR, diff.files[line.file].hasLF {
      append("^M", Look(isChanged: other?.endsInCR == false, isStandIn: true))
    }
    if line.lacksNewline {
      append("  ", Look())
      append("No newline at end of file", Look(isChanged: other?.lacksNewline == false, isStandIn: true))
    }
  }

  /// The column at which the search text starts, if the line has it.
  var foundColumn: Int? {
    cells.firstIndex(where: \.look.isFound).map { cells[..<$0].reduce(0) { $0 + $1.character.displayWidth } }
  }

  /// Returns how many rows `wrapped` gives.
  func height(width: Int, limit: Int) -> Int { min(limit, rows(width: width).count) }

  /// Wraps the line. If it needs more than `limit` rows, those around the search text or the first change are kept.
  func wrapped(width: Int, limit: Int, palette: Palette) -> [Line] {
    let rows = rows(width: width)
    let focus = cells.firstIndex(where: \.look.isFound) ?? cells.firstIndex(where: \.look.isChanged) ?? 0
    let first = ((rows.firstIndex { $0.contains(focus) } ?? 0) - limit / 2).clamped(below: rows.count - limit + 1)
    let shown = rows.dropFirst(first).prefix(limit)
    return shown.indices.map { row in
      line(
        rows[row], marksStart: row == first, marksEnd: row == shown.endIndex - 1, palette: palette)
    }
  }

  /// Returns the part of the line that starts `shift` columns in and fits in `width`.
  func scrolled(by shift: Int, width: Int, palette: Palette) -> Line {
    let start = shift == 0 ? 0 : end(ofRowFrom: 0, width: shift)
    return line(start..<end(ofRowFrom: start, width: width), marksStart: true, marksEnd: true, palette: palette)
  }

  private mutating func append(_ text: String, _ look: Look) { cells += text.map { Cell(character: $0, look: look) } }

  private func end(ofRowFrom start: Int, width: Int) -> Int {
    var used = 0
    for index in start..<cells.count {
      used += cells[index].character.displayWidth
      if used > width, index > start { return index }
    }
    return cells.count
  }

  /// Splits the cells into rows. A row ends after a space if there is one in its last quarter.
  private func rows(width: Int) -> [Range<Int>] {
    var rows: [Range<Int>] = []
    var start = 0
    repeat {
      let full = start..<end(ofRowFrom: start, width: width)
      let space = full.upperBound == cells.count ? nil : full.suffix(width / 4).last { cells[$0].character == " " }
      let end = space.map { $0 + 1 } ?? full.upperBound
      rows.append(start..<end)
      start = end
    } while start < cells.count
    return rows
  }

  /// Styles some cells. An end that is cut off can be marked with an ellipsis, which is highlighted if it hides a change.
  private func line(_ range: Range<Int>, marksStart: Bool, marksEnd: Bool, palette: Palette) -> Line {
    func ellipsis(for hidden: ArraySlice<Cell>) -> Cell {
      Cell(character: "…", look: Look(isChanged: hidden.contains(where: \.look.isChanged)))
    }
    var shown = cells[range]
    if marksStart, range.lowerBound > 0 {
      shown = [ellipsis(for: cells.prefix(range.lowerBound + 1))] + shown.dropFirst()
    }
    if marksEnd, range.upperBound < cells.count {
      shown = shown.dropLast() + [ellipsis(for: cells[(range.upperBound - 1)...])]
    }
    var line = Line()
    while let look = shown.first?.look {
      let run = shown.prefix { $0.look == look }
      line += Line(String(run.map(\.character)), style(of: look, palette: palette))
      shown = shown.dropFirst(run.count)
    }
    return line
  }

  private func style(of look: Look, palette: Palette) -> Style {
    let style =
      look.isStandIn && !look.isChanged
      ? palette.onDiffLine(palette.warning, kind) : palette.diff(kind, syntax: look.syntax, isMarked: look.isChanged)
    return style.adding(look.isFound ? [.underline, .bold] : []).adding(look.isStandIn ? .italic : [])
  }

  /// Returns the UTF-8 offsets of the first match, without regard to case or accents. It is empty if there is none.
  private static func range(of search: String, in text: String) -> Range<Int> {
    let wanted = FoldedText(search)
    guard !wanted.isEmpty, FoldedText(text).contains(wanted) else { return 0..<0 }
    var folded: [UInt8] = []
    var sources: [Range<Int>] = []
    var offset = 0
    for character in text {
      let bytes = FoldedText(String(character)).text.utf8
      folded += bytes
      sources += repeatElement(offset..<offset + character.utf8.count, count: bytes.count)
      offset += character.utf8.count
    }
    guard let match = folded.firstRange(of: Array(wanted.text.utf8)) else { return 0..<offset }
    return sources[match.lowerBound].lowerBound..<sources[match.upperBound - 1].upperBound
  }
}
