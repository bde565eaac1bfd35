import TerminalKit
import TransitCore

extension AppState {
  func drawBoard(on canvas: inout Canvas) {
    drawTopBar(on: &canvas)
    if let fault {
      let area = screen.inset(x: 2, y: 1).centered(width: 72, height: screen.height)
      let lines =
        [Line("Transit cannot read its data", palette.danger.bold), Line()]
        + palette.paragraph(fault.hint, width: area.width)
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
      canvas.grid.drawCentered(emptyNote(on: canvas), in: Rect(y: cards.y, width: screen.width, height: cards.height))
    }
    if board.showsSearch {
      let older = board.olderMatches == 0 ? "" : "\(board.olderMatches) older completed"
      let matches = board.olderMatches == 1 ? "task matches" : "tasks match"
      let note =
        older.isEmpty
        ? Line() : Line(screen.width >= 60 ? "\(older) \(matches) too (v)" : "\(older) (v)", palette.warning)
      canvas.searchBar(board.search, isFocused: board.isSearching && layers.isEmpty, note: note, in: layout.searchRow)
    }
  }

  private func emptyNote(on canvas: Canvas) -> [Line] {
    func note(_ title: String, _ action: Action, _ advice: String) -> [Line] {
      palette.paragraph(title, palette.text.bold, width: screen.width - 2)
        + [
          Line(),
          Line("Press ", palette.secondary) + Line(Keymap.name(of: action), palette.accent.bold)
            + Line(" " + advice, palette.secondary),
        ]
    }
    if !board.fullFilter.search.isEmpty {
      return note("No tasks match \(board.fullFilter.search.text.quoted)", .cancel, "to clear the search")
    }
    if board.tickCount > 0 { return note("No tasks match the filter", .filter, "to change it") }
    return note(overview.hasHistory ? "No open tasks" : "No tasks yet", .add, "to add a task")
  }

  private func drawTopBar(on canvas: inout Canvas) {
    let bar = screen.rows(0).inset(x: 1)
    let title = canvas.grid.draw(Line("Transit", palette.accent.bold), in: bar)
    guard fault == nil else { return }
    let ticks = Line(board.tickCount > 0 ? " (\(board.tickCount))" : "", palette.warning.bold)
    let status = syncLine
    // From the fullest form down to one that fits.
    func items(keys: Bool, words: Bool) -> [(line: Line, action: Action?)] {
      func label(_ text: String, _ action: Action) -> Line {
        keys ? canvas.label(text, for: action) : Line(text, palette.text)
      }
      let indicator = words ? status : status.spans.first.map { Line($0.text, $0.style) } ?? Line()
      let gap = Line(words ? "  " : " ")
      return [
        (indicator + (indicator.width > 0 && words ? Line("   ") : Line()), .syncDetails),
        (label("Filter", .filter) + ticks, .filter), (gap, nil),
        (label("Add", .add), .add), (gap + Line("│", palette.faint) + gap, nil),
        (label("Settings", .settings), .settings),
      ]
    }
    let forms = [items(keys: true, words: true), items(keys: false, words: true), items(keys: false, words: false)]
    func width(_ form: [(line: Line, action: Action?)]) -> Int { form.reduce(0) { $0 + $1.line.width } }
    let form = forms.first { width($0) + title.width < bar.width } ?? forms[2]
    var rest = bar.inset(left: max(title.width + 1, bar.width - width(form)))
    if board.handoffCount > 0 {
      let waiting = Line("◆ \(board.handoffCount.counting("handoff"))", palette.warning)
      if title.right + waiting.width + 5 <= rest.x {
        canvas.button(waiting, .nextHandoff, in: bar.inset(left: title.width + 3))
      }
    }
    for (line, action) in form {
      let drawn = canvas.grid.draw(line, in: rest)
      if let action { canvas.mark(drawn, as: .action(action)) }
      rest = rest.inset(left: drawn.width)
    }
  }

  /// A mark and a few words, or nothing on a machine without a remote.
  var syncLine: Line {
    if isSyncing { return Line("◌ ", palette.accent) + Line("syncing", palette.secondary) }
    return switch sync.phase {
    case .local: Line()
    case .synced: Line("● ", palette.success) + Line(sync.headline, palette.secondary)
    case .syncing: Line("◌ ", palette.accent) + Line(sync.headline, palette.secondary)
    case .off: Line("– ", palette.secondary) + Line(sync.headline, palette.secondary)
    case .offline: Line("○ ", palette.warning) + Line(sync.headline, palette.secondary)
    case .error:
      Line("▲ ", palette.danger) + Line("\(sync.headline) (\(Keymap.name(of: .syncDetails)))", palette.danger)
    }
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
