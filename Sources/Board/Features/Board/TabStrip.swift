import TerminalKit
import TransitDomain
import TransitPresentation

/// All five columns with their counts, for a screen that cannot show them side by side.
struct TabStrip {
  let board: BoardState
  let layout: BoardLayout
  let needs: [TaskSummary]

  func draw(on canvas: inout Canvas) {
    let labels = labels()
    let spare = max(0, layout.tabs.width - labels.reduce(0) { $0 + $1.count })
    var rest = layout.tabs
    for (column, label) in zip(Column.allCases, labels) {
      let padding = spare * (column.rawValue + 1) / 5 - spare * column.rawValue / 5
      let area = Rect(x: rest.x, y: rest.y, width: min(rest.width, label.count + padding), height: 1)
      let isShown = board.visibleColumns(in: layout).contains(column)
      var style = isShown ? canvas.palette.text : canvas.palette.secondary
      if needs.contains(where: { Column($0.status) == column && board.grouped.position(of: $0.id) != nil }) {
        style = canvas.palette.warning
      }
      if column == board.focus {
        style = canvas.palette.selection
        canvas.grid.fill(area, style: style)
      }
      canvas.grid.drawCentered([Line(label, isShown ? style.bold : style)], in: area)
      canvas.mark(area, as: .column(column))
      rest = rest.inset(left: area.width)
    }
  }

  /// Returns the longest labels that fit with a space between them. The focused column's name is shortened last.
  private func labels() -> [String] {
    func full(_ column: Column) -> String { "\(column.shortTitle) \(board.cards(in: column).count)" }
    func short(_ column: Column) -> String { "\(column.shortTitle.prefix(1))\(board.cards(in: column).count)" }
    func initial(_ column: Column) -> String { String(column.shortTitle.prefix(1)) }
    let forms = [full, short, initial].map { form in Column.allCases.map { $0 == board.focus ? full($0) : form($0) } }
    return forms.first { $0.joined().count + $0.count <= layout.tabs.width } ?? Column.allCases.map(initial)
  }
}
