extension Character {
  package var displayWidth: Int {
    if let byte = asciiValue, byte >= 0x20 { return 1 }
    var width = 0
    Glyph.forEach(in: self) { width += $0.width }
    return width
  }
}

extension StringProtocol {
  /// The cells that this text takes on one line.
  package var displayWidth: Int {
    utf8.allSatisfy { (0x20..<0x7F).contains($0) } ? utf8.count : reduce(0) { $0 + $1.displayWidth }
  }

  /// This text for a stream, with every control character but tab and line feed made visible and harmless.
  package var printable: String {
    guard utf8.contains(where: { $0 >= 0x7F || ($0 < 0x20 && $0 != 0x0A) }) else { return String(self) }
    let scalars = String(map { $0 == "\r\n" ? "\n" : $0 }).unicodeScalars
    return String(
      String.UnicodeScalarView(scalars.map { Glyph.isControl($0) && $0 != "\n" && $0 != "\t" ? "\u{FFFD}" : $0 }))
  }

  /// Returns the text cut to `width` cells. It ends in an ellipsis if anything was cut.
  package func truncated(to width: Int) -> String {
    var used = 0
    var cut = startIndex
    for index in indices {
      if used < width { cut = index }
      used += self[index].displayWidth
      if used > width { return width > 0 ? self[..<cut] + "…" : "" }
    }
    return String(self)
  }

  package func padded(to width: Int) -> String {
    self + String(repeating: " ", count: Swift.max(0, width - displayWidth))
  }

  /// Wraps the text into lines of at most `width` cells, breaking between words where possible.
  /// - Parameter limit: The most lines to give. The last one then ends in an ellipsis.
  package func wrapped(to width: Int, limit: Int = .max) -> [String] {
    var lines: [String] = []
    var rest = self[...]
    while true {
      let end = rest.endOfRow(width: width)
      var line = rest[..<end]
      let endsParagraph = line.last?.isNewline == true
      if end < rest.endIndex, lines.count == limit - 1 {
        let paragraph = rest.prefix { !$0.isNewline }
        return lines + [(String(paragraph) + (paragraph.endIndex < rest.endIndex ? "…" : "")).truncated(to: width)]
      }
      while line.last?.isWhitespace == true { line = line.dropLast() }
      lines.append(String(line))
      rest = rest[end...]
      if !endsParagraph { rest = rest.drop { $0 == " " } }
      if rest.isEmpty { return lines }
    }
  }

  /// Where the first row ends when this text is wrapped. The row includes its line break or one overhanging space.
  func endOfRow(width: Int) -> Index {
    var used = 0
    var lastBreak: Index?
    for position in indices {
      let character = self[position]
      if character.isNewline { return index(after: position) }
      let cells = character.displayWidth
      used += cells
      if used > width {
        if character == " " || position == startIndex { return index(after: position) }
        return cells == 2 ? position : lastBreak ?? position
      }
      if character == " " || cells == 2 { lastBreak = index(after: position) }
    }
    return endIndex
  }
}
