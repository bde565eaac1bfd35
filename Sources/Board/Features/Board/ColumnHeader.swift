import TerminalKit
import TransitDomain
import TransitPresentation

/// The one row that names all five columns with their counts, including those that a narrow screen hides.
struct ColumnHeader {
  let board: BoardState
  let layout: BoardLayout
  let needs: [TaskSummary]

  func draw(on canvas: inout Canvas) {
    let frames = board.frames(in: layout)
    guard frames.count > 1 else { return drawTabs(on: &canvas) }
    for (index, (column, frame)) in frames.enumerated() {
      let before = index == 0 ? Array(Column.allCases[..<column.rawValue]) : []
      let after = index == frames.count - 1 ? Array(Column.allCases[(column.rawValue + 1)...]) : []
      drawTitle(of: column, between: before, and: after, in: frame.rows(0), on: &canvas)
    }
  }

  /// Draws a column's title, with the hidden columns to its left or right. Those shrink to an arrow if they must.
  private func drawTitle(
    of column: Column, between before: [Column], and after: [Column], in row: Rect, on canvas: inout Canvas
  ) {
    let palette = canvas.palette
    let hasFocus = column == board.focus
    let count = Line(" \(board.cards(in: column).count)", hasFocus ? palette.accent : palette.secondary)
    let name = column.title.count + count.width < row.width ? column.title : column.shortTitle
    let title = Line(name, hasFocus ? palette.accent.bold : palette.text.bold) + count
    var rest = title.width < row.width ? row.inset(left: 1) : row
    let room = rest.width - title.width - 4
    if let nearest = before.last {
      let drawn = canvas.grid.draw(Line("‹ ", palette.secondary) + summary(of: before, room: room, palette), in: row)
      canvas.mark(drawn, as: .column(nearest))
      rest = row.inset(left: drawn.width + 2)
    }
    canvas.grid.draw(title, in: rest)
    if let nearest = after.first {
      let drawn = canvas.grid.drawRight(
        summary(of: after, room: room, palette) + Line(" ›", palette.secondary), in: row)
      canvas.mark(drawn, as: .column(nearest))
    }
  }

  /// Returns the names and counts of hidden columns, or only their total if the names do not fit.
  private func summary(of hidden: [Column], room: Int, _ palette: Palette) -> Line {
    let named = hidden.map { Line(label(of: $0), style(of: [$0], palette)) }.joined(by: Line("  "))
    let total = hidden.reduce(0) { $0 + board.cards(in: $1).count }
    let totals = total == 0 ? [] : ["\(total) more", "\(total)"]
    let forms = [named] + totals.map { Line($0, style(of: hidden, palette)) }
    return forms.first { $0.width <= room } ?? Line()
  }

  /// Spreads all five columns over the row, for a screen that shows one at a time.
  private func drawTabs(on canvas: inout Canvas) {
    let labels = tabLabels()
    let spare = max(0, layout.header.width - labels.reduce(0) { $0 + $1.count })
    var rest = layout.header
    for (column, label) in zip(Column.allCases, labels) {
      let padding = spare * (column.rawValue + 1) / 5 - spare * column.rawValue / 5
      let area = Rect(x: rest.x, y: rest.y, width: min(rest.width, label.count + padding), height: 1)
      let style = column == board.focus ? canvas.palette.selection : style(of: [column], canvas.palette)
      canvas.grid.fill(area, style: style)
      canvas.grid.drawCentered([Line(label, style)], in: area)
      canvas.mark(area, as: .column(column))
      rest = rest.inset(left: area.width)
    }
  }

  /// Returns the longest labels that fit with a space between them. The focused column's name is shortened last.
  private func tabLabels() -> [String] {
    func counted(_ column: Column) -> String { "\(column.tabTitle) \(board.cards(in: column).count)" }
    func initial(_ column: Column) -> String { String(column.tabTitle.prefix(1)) }
    let forms = [counted, \.tabTitle, initial].map { form in
      Column.allCases.map { $0 == board.focus ? counted($0) : form($0) }
    }
    let all = forms.prefix(2) + [Column.allCases.map(\.tabTitle), forms[2]]
    return all.first { $0.joined().count + $0.count <= layout.header.width } ?? Column.allCases.map(initial)
  }

  private func label(of column: Column) -> String { "\(column.shortTitle) \(board.cards(in: column).count)" }

  /// Hidden columns stand out if one of their cards needs the user.
  private func style(of hidden: [Column], _ palette: Palette) -> Style {
    let hasNeed = needs.contains { hidden.contains(Column($0.status)) && board.grouped.position(of: $0.id) != nil }
    return hasNeed ? palette.warning : palette.secondary
  }
}
