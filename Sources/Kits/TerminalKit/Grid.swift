/// A screenful of cells. Drawing clips to the rectangle that it is given, and never splits a wide glyph.
package struct Grid: Equatable, Sendable {
  package struct Cell: Equatable, Sendable {
    /// Nil in the cell that the right half of a wide glyph covers.
    package var glyph: Glyph?
    package var style: Style
  }

  /// The six characters of a border: top left, top right, bottom left, bottom right, horizontal, vertical.
  package enum Border: String {
    case rounded = "╭╮╰╯─│"
    case heavy = "┏┓┗┛━┃"
    case double = "╔╗╚╝═║"
  }

  package let bounds: Rect
  package private(set) var rows: [[Cell]]
  /// Where the text cursor shows, if anywhere.
  package var cursor: Point?

  package init(width: Int, height: Int, style: Style = Style()) {
    bounds = Rect(width: width, height: height)
    rows = Array(
      repeating: Array(repeating: Cell(glyph: .space, style: style), count: bounds.width), count: bounds.height)
  }

  /// The rows as plain text.
  package var lines: [String] { rows.map { $0.compactMap(\.glyph?.text).joined() } }

  /// Draws on the first row of `area`, and returns the part of it that the line took.
  @discardableResult
  package mutating func draw(_ line: Line, in area: Rect) -> Rect {
    guard area.height > 0, rows.indices.contains(area.y) else { return Rect(width: 0, height: 0) }
    var x = area.x
    let limit = min(area.right, bounds.width)
    for span in line.spans {
      for character in span.text {
        guard x < limit else { break }
        Glyph.forEach(in: character) { glyph in
          if x >= 0, x + glyph.width <= limit { put(glyph, x: x, y: area.y, style: span.style) }
          x += glyph.width
        }
      }
    }
    return Rect(x: area.x, y: area.y, width: min(x, limit) - area.x, height: 1)
  }

  package mutating func draw(_ lines: some Sequence<Line>, in area: Rect) {
    for (row, line) in lines.prefix(area.height).enumerated() { draw(line, in: area.rows(row)) }
  }

  @discardableResult
  package mutating func drawRight(_ line: Line, in area: Rect) -> Rect {
    draw(line, in: area.inset(left: max(0, area.width - line.width)))
  }

  package mutating func drawCentered(_ lines: [Line], in area: Rect) {
    let block = area.centered(width: area.width, height: lines.count)
    for (row, line) in lines.enumerated() { draw(line, in: block.rows(row).centered(width: line.width, height: 1)) }
  }

  package mutating func fill(_ area: Rect, with character: Character = " ", style: Style) {
    let line = Line(String(repeating: character, count: area.width), style)
    for row in 0..<area.height { draw(line, in: area.rows(row)) }
  }

  package mutating func box(_ area: Rect, _ border: Border, style: Style) {
    guard area.width >= 2, area.height >= 2 else { return }
    let marks = border.rawValue.map(String.init)
    let edge = String(repeating: marks[4], count: area.width - 2)
    draw(Line(marks[0] + edge + marks[1], style), in: area)
    draw(Line(marks[2] + edge + marks[3], style), in: area.lastRow)
    for row in 1..<area.height - 1 {
      draw(Line(marks[5], style), in: area.rows(row))
      drawRight(Line(marks[5], style), in: area.rows(row))
    }
  }

  /// Changes the style of every cell in an area, and keeps its text.
  package mutating func restyle(_ area: Rect, with change: (Style) -> Style) {
    var last: (old: Style, new: Style)?
    for y in (area.y..<area.bottom).clamped(to: rows.indices) {
      for x in (area.x..<area.right).clamped(to: rows[y].indices) {
        let old = rows[y][x].style
        if last?.old != old { last = (old, change(old)) }
        rows[y][x].style = last?.new ?? old
      }
    }
  }

  private mutating func put(_ glyph: Glyph, x: Int, y: Int, style: Style) {
    var style = style
    style.background = style.background ?? rows[y][x].style.background
    let end = x + glyph.width
    if rows[y][x].glyph == nil { rows[y][x - 1].glyph = .space }
    if end < bounds.width, rows[y][end].glyph == nil { rows[y][end].glyph = .space }
    rows[y][x] = Cell(glyph: glyph, style: style)
    if glyph.width == 2 { rows[y][x + 1] = Cell(glyph: nil, style: style) }
  }
}
