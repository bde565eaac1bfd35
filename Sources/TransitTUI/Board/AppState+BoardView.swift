import TerminalKit
import TransitCore
import TransitPresentation

extension AppState {
  func drawBoard(on canvas: inout Canvas) {
    drawTopBar(on: &canvas)
    if let fault {
      let area = screen.inset(x: 2, y: 1).centered(width: 72, height: screen.height)
      let lines =
        [Line("Transit cannot read its data", palette.danger.bold), Line()]
        + palette.paragraph(fault.shellHint, width: area.width)
      return canvas.grid.draw(lines, in: area.centered(width: area.width, height: lines.count))
    }
    let layout = BoardLayout(screen: screen)
    let frames = layout.columns(searching: board.showsSearch)
    if layout.columnCount < Column.allCases.count { drawTabs(in: layout, on: &canvas) }
    for (column, frame) in zip(board.visibleColumns(in: layout), frames) {
      ColumnView(column: column, state: self).draw(
        in: frame, layout: layout, showsEmptyNote: !board.grouped.isEmpty, on: &canvas)
    }
    if board.grouped.isEmpty {
      let cards = layout.cards(in: frames[0])
      canvas.grid.drawCentered(emptyNote(), in: Rect(y: cards.y, width: screen.width, height: cards.height))
    }
    if board.showsSearch {
      let older = board.olderMatches == 0 ? "" : "\(board.olderMatches) older completed"
      let matches = board.olderMatches == 1 ? "task matches" : "tasks match"
      let words = screen.width >= 60 ? "\(older) \(matches) too" : older
      let note = older.isEmpty ? Line() : Line("\(words) (\(Keymap.name(of: .completed)))", palette.warning)
      canvas.searchBar(board.search, isFocused: board.isSearching && layers.isEmpty, note: note, in: layout.searchRow)
    }
  }

  private func emptyNote() -> [Line] {
    func note(_ title: String, _ action: Action, _ advice: String, after first: String = "") -> [Line] {
      palette.paragraph(title, palette.text.bold, width: screen.width - 2)
        + [
          Line(),
          Line("Press ", palette.secondary) + Line(first + Keymap.name(of: action), palette.accent.bold)
            + Line(" " + advice, palette.secondary),
        ]
    }
    if !board.fullFilter.search.isEmpty, board.olderMatches > 0 {
      return note(
        "Only older tasks match \(board.fullFilter.search.text.quoted)", .completed, "to see them",
        after: board.isSearching ? Keymap.name(of: .confirm, in: .search) + ", then " : "")
    }
    if !board.fullFilter.search.isEmpty {
      return note("No tasks match \(board.fullFilter.search.text.quoted)", .cancel, "to clear the search")
    }
    if board.tickCount > 0 { return note("No tasks match the filter", .filter, "to change it") }
    return note(overview.hasHistory ? "No open tasks" : "No tasks yet", .add, "to add a task")
  }

  private func drawTabs(in layout: BoardLayout, on canvas: inout Canvas) {
    let labels = Column.allCases.map { "\($0.shortTitle) \(board.cards(in: $0).count)" }
    let spare = max(0, layout.tabs.width - labels.reduce(0) { $0 + $1.count })
    var rest = layout.tabs
    for (column, label) in zip(Column.allCases, labels) {
      let padding = spare * (column.rawValue + 1) / 5 - spare * column.rawValue / 5
      let area = Rect(x: rest.x, y: rest.y, width: min(rest.width, label.count + padding), height: 1)
      let waits = board.grouped[column].first?.status.isHandoff == true
      let isShown = board.visibleColumns(in: layout).contains(column)
      let style =
        column == board.focus ? palette.selection : waits ? palette.warning : isShown ? palette.text : palette.secondary
      if column == board.focus { canvas.grid.fill(area, style: style) }
      canvas.grid.drawCentered([Line(label, isShown ? style.bold : style)], in: area)
      canvas.mark(area, as: .column(column))
      rest = rest.inset(left: area.width)
    }
  }
}

extension Canvas {
  mutating func searchBar(_ field: TextField, isFocused: Bool, note: Line, in row: Rect) {
    grid.draw(Line("/ ", palette.accent.bold), in: row)
    let shown = note.width + 12 <= row.width ? note : Line()
    grid.drawRight(shown, in: row)
    field.draw(on: &grid, in: row.inset(left: 2, right: shown.width + 1), style: palette.text, focused: isFocused)
  }
}
