import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

extension BoardView {
  func draw(on canvas: inout Canvas, in context: Context) {
    guard isReady else { return canvas.loadingScreen(in: context) }
    let queue = isDemo ? nil : context.queueLine.map { TopBar.Piece($0, .agents) }
    let (first, others) = (notes(in: context), lesserNotes(in: context))
    TopBar(
      views: views(in: context), notes: first + [queue].compactMap { $0 } + others,
      keptCount: queue == nil ? 1 : first.count + 1, context: context
    )
    .draw(on: &canvas)
    let layout = layout(in: context)
    if let table {
      let view = TableView(
        table: table, sorting: sorting, marks: marks, nameWidth: longestName + 3, screen: layout.screen,
        showsSearch: search.isShown,
        context: context)
      view.draw(on: &canvas)
    } else {
      for (column, frame) in board.frames(in: layout) {
        let view = ColumnView(column: column, board: board, marks: marks, layout: layout, context: context)
        view.draw(in: frame, on: &canvas)
      }
      ColumnHeader(board: board, layout: layout, needs: context.attention.needs).draw(on: &canvas)
    }
    if board.grouped.isEmpty {
      let cards = layout.cards(in: layout.body)
      canvas.grid.drawCentered(
        emptyNote(in: context), in: Rect(y: cards.y, width: layout.screen.width, height: cards.height))
    }
    if let dock = dock(in: context) {
      dock.drawDivider(hasFocus: false, on: &canvas)
      canvas.mark(dock.pane, as: .panel)
      pane.draw(in: dock.pane, barAt: context.screen.right - 1, on: &canvas)
    }
    if search.isShown { search.draw(note: searchNote(in: context), on: &canvas) }
  }

  private func views(in context: Context) -> [(String, Action)] {
    let inbox: [(String, Action)] = context.hasAgents || !context.attention.needs.isEmpty ? [("Inbox", .inbox)] : []
    return inbox + [(table == nil ? "Table" : "Board", .table), ("History", .log)]
      + (context.hasAgents ? [("Agents", .agents)] : [])
  }

  /// Returns the notes for the top bar, most important first: the marks, the chosen milestone and the inbox count.
  private func notes(in context: Context) -> [TopBar.Piece] {
    let palette = context.palette
    var notes: [TopBar.Piece] = []
    if !marks.isEmpty {
      let hidden = marks.count - shown.count(where: marks.contains)
      notes.append(
        (Line("■ \(marks.count) marked" + (hidden > 0 ? ", \(hidden) hidden" : ""), palette.accent.bold), nil))
    }
    if let milestone = context.filter.milestone, let progress {
      let bar = palette.bar(progress, width: context.screen.width >= 100 ? 10 : 0)
      notes.append((Line(milestone.name.truncated(to: 20) + " ", palette.text) + bar, .filter))
    }
    if case let count = context.attention.needs.count, count > 0 {
      notes.append((Line(" ◆ \(count) need\(count == 1 ? "s" : "") you ", palette.attention), .inbox))
    }
    return notes
  }

  private func lesserNotes(in context: Context) -> [TopBar.Piece] {
    (isDemo ? [(Line("Sample data", context.palette.secondary), nil)] : [])
      + context.attention.counts(context.palette).map { ($0, .agents) }
  }

  /// Returns what else the search could find: tasks with its words in a comment, and older completed tasks.
  private func searchNote(in context: Context) -> Line {
    let comments = SearchField.commentNote(
      count: countMatchingOnlyInComments(in: context), isShort: olderMatches > 0, in: context)
    let notes = [comments, olderNote(in: context)].filter { $0.width > 0 }
    let both = notes.joined(by: Line(" · ", context.palette.secondary))
    return both.width + search.text.displayWidth + 14 <= context.screen.width ? both : notes.last ?? Line()
  }

  private func olderNote(in context: Context) -> Line {
    guard olderMatches > 0 else { return Line() }
    var words = "\(olderMatches) " + (search.query.asksForDeleted ? "deleted" : "older completed")
    if context.screen.width >= 60 { words += olderMatches == 1 ? " task matches too" : " tasks match too" }
    return Line("\(words) (\(context.key(.completed)))", context.palette.warning)
  }

  private func emptyNote(in context: Context) -> [Line] {
    let palette = context.palette
    func note(_ title: String, press keys: String, _ advice: String) -> [Line] {
      let hint =
        Line("Press ", palette.secondary) + Line(keys, palette.accent.bold) + Line(" " + advice, palette.secondary)
      return palette.paragraph(title, palette.text.bold, width: context.screen.width - 2) + [Line(), hint]
    }
    if let text = search.text.trimmed.unlessBlank, !search.query.isEmpty {
      guard olderMatches > 0 else {
        return note("No tasks match \(text.quoted)", press: context.key(.clearSearch), "to clear the search")
      }
      let first = search.hasFocus ? context.key(.keepSearch) + ", then " : ""
      return note(
        "Only \(search.query.asksForDeleted ? "deleted" : "older") tasks match \(text.quoted)",
        press: first + context.key(.completed), "to see them")
    }
    if context.filterCount > 0 { return note("No tasks match the filter", press: context.key(.clear), "to clear it") }
    let title = context.data.overview.hasHistory ? "No open tasks" : "No tasks yet"
    return note(title, press: context.key(.add), "to add a task")
  }
}

extension Canvas {
  /// Draws the screen that is shown until the store has loaded, and while it cannot be read.
  mutating func loadingScreen(in context: Context) {
    grid.draw(Line("Transit", palette.accent.bold), in: context.screen.inset(x: 1))
    guard let loadError = context.loadError else { return }
    let area = context.screen.inset(x: 2, y: 1).centered(width: 72, height: context.screen.height)
    let title = Line("Transit cannot read its data", palette.danger.bold)
    let lines = [title, Line()] + palette.paragraph(context.explain(loadError), width: area.width)
    grid.draw(lines, in: area.centered(width: area.width, height: lines.count))
  }
}
