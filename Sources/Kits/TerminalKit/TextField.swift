/// Editable text with a cursor. It moves and deletes by grapheme, and takes the readline keys.
package struct TextField: Equatable, Sendable {
  /// How many characters around the cursor are laid out, so that a huge text is no slower than a long one.
  private static let reach: Int = 4000

  package let isMultiline: Bool
  private var before: String
  private var after: String = ""
  private var killed: String = ""

  package init(_ text: String = "", multiline: Bool = false) {
    before = text
    isMultiline = multiline
  }

  package var text: String { before + after }

  package mutating func insert(_ text: String) {
    guard !isMultiline else {
      before += text
      return
    }
    before += text.split(whereSeparator: \.isNewline).joined(separator: " ")
  }

  /// Applies a key. Returns false if a text field does not use that key.
  /// - Parameter width: The width that the field is drawn at, for moving between rows.
  @discardableResult
  package mutating func receive(_ key: Key, width: Int = 80) -> Bool {
    switch key {
    case .character(let character): before.append(character)
    case .enter where isMultiline: before += "\n"
    case .backspace: _ = before.popLast()
    case .delete, .control("d"): after = String(after.dropFirst())
    case .left, .control("b"): move(by: -1)
    case .right, .control("f"): move(by: 1)
    case .home, .control("a"): move(by: -lineBefore)
    case .end, .control("e"): move(by: lineAfter)
    case .wordLeft, .alt("b"): move(by: -Self.word(in: before.reversed()))
    case .wordRight, .alt("f"): move(by: Self.word(in: after))
    case .control("u"): kill(-lineBefore)
    case .control("k"): kill(max(1, lineAfter))
    case .control("w"): kill(-Self.word(in: before.reversed()) { !$0.isWhitespace })
    case .alt(.backspace): kill(-Self.word(in: before.reversed()))
    case .alt("d"): kill(Self.word(in: after))
    case .control("y"): before += killed
    case .up where isMultiline: moveRow(by: -1, width: width)
    case .down where isMultiline: moveRow(by: 1, width: width)
    default: return false
    }
    return true
  }

  /// Draws the part around the cursor if `focused`, and otherwise the start.
  package func draw(on grid: inout Grid, in area: Rect, style: Style, focused: Bool) {
    guard area.width > 1, area.height > 0 else { return }
    guard focused else {
      let start = text.prefix(Self.reach)
      let rows = isMultiline ? start.wrapped(to: area.width - 1, limit: area.height) : [start.truncated(to: area.width)]
      return grid.draw(rows.map { Line($0, style) }, in: area)
    }
    guard isMultiline else {
      var room = area.width - 1 - min(after.prefix(8).displayWidth, area.width / 4)
      let shown = before.suffix(
        before.reversed().prefix { character in
          room -= character.displayWidth
          return room >= 0
        }.count)
      grid.draw(Line(String(shown) + String(after.prefix(area.width)), style), in: area)
      grid.cursor = Point(x: area.x + shown.displayWidth, y: area.y)
      return
    }
    let (rows, row, column) = layout(width: area.width)
    let first = max(0, row - area.height + 1)
    grid.draw(rows.dropFirst(first).map { Line(String($0.filter { !$0.isNewline }), style) }, in: area)
    grid.cursor = Point(x: min(area.x + rows[row].prefix(column).displayWidth, area.right - 1), y: area.y + row - first)
  }

  private var lineBefore: Int { before.reversed().prefix { !(isMultiline && $0.isNewline) }.count }
  private var lineAfter: Int { after.prefix { !(isMultiline && $0.isNewline) }.count }

  /// The characters up to the far end of the next word.
  private static func word(
    in characters: some Collection<Character>, isPart: (Character) -> Bool = { $0.isLetter || $0.isNumber }
  ) -> Int {
    let gap = characters.prefix { !isPart($0) }.count
    return gap + characters.dropFirst(gap).prefix(while: isPart).count
  }

  /// Removes characters on one side of the cursor: before it if `count` is negative.
  private mutating func cut(_ count: Int) -> String {
    let piece = String(count < 0 ? before.suffix(-count) : after.prefix(count))
    if count < 0 {
      before = String(before.dropLast(-count))
    } else {
      after = String(after.dropFirst(count))
    }
    return piece
  }

  private mutating func kill(_ count: Int) {
    let piece = cut(count)
    if !piece.isEmpty { killed = piece }
  }

  private mutating func move(by count: Int) {
    let piece = cut(count)
    if count < 0 {
      after = piece + after
    } else {
      before += piece
    }
  }

  private mutating func moveRow(by step: Int, width: Int) {
    let (rows, row, column) = layout(width: width)
    guard rows.indices.contains(row + step) else { return move(by: step < 0 ? -column : rows[row].count - column) }
    let target = min(column, rows[row + step].count - (row + step == rows.count - 1 ? 0 : 1))
    move(by: target - column + (step < 0 ? -rows[row - 1].count : rows[row].count))
  }

  /// The wrapped rows near the cursor, and the cursor's row and character in it.
  private func layout(width: Int) -> (rows: [Substring], row: Int, column: Int) {
    let lead = before.suffix(Self.reach)
    var rest = (String(lead) + after.prefix(Self.reach))[...]
    var rows: [Substring] = []
    repeat {
      let end = rest.endOfRow(width: max(1, width - 1))
      rows.append(rest[..<end])
      rest = rest[end...]
    } while !rest.isEmpty || rows.last?.last?.isNewline == true
    var row = 0
    var column = lead.count
    while row < rows.count - 1, column >= rows[row].count {
      column -= rows[row].count
      row += 1
    }
    return (rows, row, min(column, rows[row].count))
  }
}
