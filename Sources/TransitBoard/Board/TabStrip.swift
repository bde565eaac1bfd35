import TerminalKit
import TransitCore

/// All five columns with their counts, for a screen that cannot show them side by side.
struct TabStrip {
  let board: BoardState
  let layout: BoardLayout

  func draw(on canvas: inout Canvas) {
    let labels = Column.allCases.map { "\($0.shortTitle) \(board.cards(in: $0).count)" }
    let spare = max(0, layout.tabs.width - labels.reduce(0) { $0 + $1.count })
    var rest = layout.tabs
    for (column, label) in zip(Column.allCases, labels) {
      let padding = spare * (column.rawValue + 1) / 5 - spare * column.rawValue / 5
      let area = Rect(x: rest.x, y: rest.y, width: min(rest.width, label.count + padding), height: 1)
      let isShown = board.visibleColumns(in: layout).contains(column)
      var style = isShown ? canvas.palette.text : canvas.palette.secondary
      if board.grouped[column].first?.status.isHandoff == true { style = canvas.palette.warning }
      if column == board.focus {
        style = canvas.palette.selection
        canvas.grid.fill(area, style: style)
      }
      canvas.grid.drawCentered([Line(label, isShown ? style.bold : style)], in: area)
      canvas.mark(area, as: .column(column))
      rest = rest.inset(left: area.width)
    }
  }
}
