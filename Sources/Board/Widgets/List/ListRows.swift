import TerminalKit
import TransitPresentation

/// The lines of a list for one frame: selectable rows, with headings and notes between them.
///
/// Drawing scrolls the list so that the selected row is as near the middle as it can be.
struct ListRows {
  private let selected: Int
  private let maxHeight: Int
  private var lines: [(line: Line, row: Int?)] = []
  private var rowCount: Int = 0

  /// - Parameter maxHeight: The most lines that can be visible at once.
  init(selected: Int, maxHeight: Int) {
    self.selected = selected
    self.maxHeight = maxHeight
  }

  var height: Int { lines.count }

  /// Adds lines that cannot be selected.
  mutating func add(_ plain: Line...) { add(plain) }
  mutating func add(_ plain: [Line]) { lines += plain.map { ($0, nil) } }

  /// Adds a selectable row. A row that is too far from the selection to be visible is never laid out.
  mutating func addRow(_ line: @autoclosure () -> Line) {
    let canBeVisible = abs(rowCount - selected) <= maxHeight
    lines.append((canBeVisible ? line() : Line(), rowCount))
    rowCount += 1
  }

  /// Draws the visible lines, with a scroll bar in the column `barAt` if one is given.
  /// - Returns: The area of each visible row, by its position in the list.
  @discardableResult
  func draw(in area: Rect, barAt: Int?, on canvas: inout Canvas) -> [Int: Rect] {
    let selectedLine = lines.firstIndex { $0.row == selected } ?? 0
    let first = (selectedLine - area.height / 2).clamped(below: lines.count - area.height + 1)
    var rowAreas: [Int: Rect] = [:]
    for (offset, entry) in lines.dropFirst(first).prefix(area.height).enumerated() {
      let lineArea = area.rows(offset)
      guard let row = entry.row else {
        canvas.grid.draw(entry.line, in: lineArea)
        continue
      }
      let line = row == selected ? entry.line.bold : entry.line
      canvas.selectableRow(row, isSelected: row == selected, in: lineArea)
      canvas.grid.draw(line.truncated(to: area.width - 2), in: lineArea.inset(left: 2))
      rowAreas[row] = lineArea
    }
    if let barAt { canvas.scrollBar(first: first, total: lines.count, in: area, at: barAt) }
    return rowAreas
  }
}

extension Canvas {
  /// Makes a row of a list clickable, and gives it the selection bar if it is selected. The caller then draws its text.
  ///
  /// The bar has a pointer, so that it also shows in a copy of the screen's text.
  mutating func selectableRow(_ index: Int, isSelected: Bool, pointerColumn: Int = 0, in area: Rect) {
    mark(area, as: .row(index))
    guard isSelected else { return }
    selectionBars.append(area)
    grid.draw(Line("▸", palette.accent.bold), in: area.inset(left: pointerColumn))
  }

  /// Paints the selection bars over what a view has drawn.
  mutating func paintSelectionBars() {
    for area in selectionBars { grid.restyle(area, with: palette.selected) }
    selectionBars = []
  }
}
