import TerminalKit

/// Rows that can be selected, with headings between them, scrolled so that the selected one is in view.
struct RowList {
  private var lines: [(line: Line, row: Int?)] = []
  private var rowCount: Int = 0

  var height: Int { lines.count }

  mutating func add(_ plain: Line...) { add(plain) }
  mutating func add(_ plain: [Line]) { lines += plain.map { ($0, nil) } }

  mutating func addRow(_ line: Line) {
    lines.append((line, rowCount))
    rowCount += 1
  }

  /// Returns where each visible row went.
  @discardableResult
  func draw(selected: Int, in area: Rect, barAt: Int, on canvas: inout Canvas) -> [Int: Rect] {
    let chosen = selected.clamped(below: rowCount)
    let first = ((lines.firstIndex { $0.row == chosen } ?? 0) - area.height / 2).clamped(
      below: lines.count - area.height + 1)
    var places: [Int: Rect] = [:]
    for (offset, entry) in lines.dropFirst(first).prefix(area.height).enumerated() {
      guard let row = entry.row else {
        canvas.grid.draw(entry.line, in: area.rows(offset))
        continue
      }
      canvas.row(entry.line, index: row, isSelected: row == chosen, in: area.rows(offset))
      places[row] = area.rows(offset)
    }
    canvas.scrollBar(first: first, total: lines.count, in: area, at: barAt)
    return places
  }
}
