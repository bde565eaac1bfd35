import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// Where the parts of a diff go. A narrow screen shows either the files or the lines.
struct DiffLayout {
  static let sidebarScreenWidth: Int = 110

  let files: Rect
  let lines: Rect

  init(screen: Rect, hasToggledFiles: Bool, showsSearch: Bool) {
    let body = screen.inset(top: 2, right: 1, bottom: showsSearch ? 2 : 1)
    let none = Rect(width: 0, height: 0)
    if screen.width < Self.sidebarScreenWidth {
      files = hasToggledFiles ? body.inset(x: 1) : none
      lines = hasToggledFiles ? none : body
    } else {
      let width = min(44, screen.width / 4)
      files = hasToggledFiles ? none : Rect(x: 1, y: body.y, width: width, height: body.height)
      lines = hasToggledFiles ? body : body.inset(left: width + 3)
    }
  }
}

// Only the visible lines are laid out, so a large diff draws as fast as a small one.
extension DiffScreen {
  private static let gutter: Int = 9

  func draw(on canvas: inout Canvas, in context: Context) {
    let palette = context.palette
    let layout = layout(in: context)
    let size = diff.map { palette.size(of: $0.files).text } ?? ""
    let scope = changes?.sinceReview == nil || showsAll ? "" : "New since you sent it back: "
    let name = context.screen.width >= 100 ? " " + seen.name.truncated(to: context.screen.width - 70) : ""
    let body = canvas.screen(
      title: seen.label + name, detail: (context.screen.width >= 70 || scope.isEmpty ? scope : "New: ") + size)
    guard let diff, !diff.files.isEmpty, problem == nil else {
      return canvas.grid.drawCentered(
        palette.paragraph(note(in: context), palette.secondary, width: body.width - 2), in: body)
    }
    drawFiles(diff.files, in: layout.files, on: &canvas, in: context)
    var rest = layout.lines
    for index in diff.lines.indices.dropFirst(scroll) {
      guard rest.height > 0 else { break }
      canvas.selectableRow(index, isSelected: index == cursor, in: rest.rows(0))
      draw(diff, at: index, in: rest.rows(0).inset(left: 1), on: &canvas)
      let comment = commentRows(at: index, width: rest.width, in: context)
      canvas.grid.draw(comment, in: rest.inset(top: 1))
      rest = rest.inset(top: 1 + comment.count)
    }
    canvas.scrollBar(
      first: min(scroll, max(0, diff.lines.count - layout.lines.height)), total: diff.lines.count, in: layout.lines,
      at: context.screen.right - 1)
    guard isTyping || !search.text.isEmpty else { return }
    let row = SearchField.row(on: context.screen)
    canvas.grid.draw(Line("/ ", palette.accent.bold), in: row)
    search.draw(on: &canvas.grid, in: row.inset(left: 2), style: palette.text, focused: isTyping)
  }

  func commentRows(at index: Int, width: Int, in context: Context) -> [Line] {
    let comments = context.features.lineComments[seen.id]
    guard !comments.isEmpty, let place = place(at: index),
      let comment = comments.first(where: { $0.place == place })
    else { return [] }
    let lines = context.palette.paragraph(comment.text, context.palette.text.bold, width: width - Self.gutter - 3)
    return lines.map { .spaces(Self.gutter - 1) + Line("┃ ", context.palette.accent) + $0 }
  }

  private func note(in context: Context) -> String {
    if let problem { return context.explain(problem) }
    guard let changes else { return "Reading the changes…" }
    return changes.sinceReview == nil || showsAll
      ? "The branch has no changes." : "Nothing has changed since you sent it back."
  }

  private func drawFiles(_ files: [Diff.File], in area: Rect, on canvas: inout Canvas, in context: Context) {
    let palette = context.palette
    let commented = Set(context.features.lineComments[seen.id].map(\.place.path))
    if area.right + 2 < context.screen.width - 1 {
      canvas.grid.fill(
        Rect(x: area.right + 1, y: area.y, width: 1, height: area.height), with: "│", style: palette.faint)
    }
    func line(for entry: Diff.File) -> Line {
      let counts = Line(commented.contains(entry.path) ? "✎ " : "", palette.accent) + palette.counts(of: [entry])
      let room = max(2, area.width - 3 - counts.width)
      // A long path is cut at its start, because the file name matters most.
      let path = entry.path.count > room ? "…" + entry.path.suffix(room - 1) : entry.path
      return Line(path, palette.text).spread(counts, over: area.width - 2)
    }
    var rows = ListRows(selected: file, maxHeight: area.height)
    for entry in files { rows.addRow(line(for: entry)) }
    // The files are marked as options, so that a click on one is not taken for a click on a line of the diff.
    for (index, row) in rows.draw(in: area, barAt: nil, on: &canvas) { canvas.mark(row, as: .option(index)) }
  }

  private func draw(_ diff: Diff, at index: Int, in row: Rect, on canvas: inout Canvas) {
    let palette = canvas.palette
    let line = diff.lines[index]
    guard line.isCode else {
      let rule = Line(" " + String(repeating: "─", count: row.width), palette.faint)
      let heading =
        Line(line.text, palette.accent.bold) + Line("  ") + palette.counts(of: [diff.files[line.file]]) + rule
      canvas.grid.draw(
        line.kind == .file ? heading : .spaces(Self.gutter - 1) + Line(line.text, palette.secondary), in: row)
      return
    }
    func style(isMarked: Bool) -> Style {
      line.kind == .context ? palette.text : palette.diff(isAdded: line.kind == .added, isMarked: isMarked)
    }
    let number = line.kind == .removed ? "" : String(line.number)
    let sign = [Diff.Line.Kind.added: "+", .removed: "-"][line.kind] ?? " "
    canvas.grid.draw(
      .spaces(Self.gutter - 3 - number.count) + Line(number + " ", palette.secondary)
        + Line(sign, style(isMarked: false).bold), in: row)
    let isFound = !search.text.isEmpty && FoldedText(line.text).contains(FoldedText(search.text))
    var code = Line()
    var hidden = shift
    for word in diff.words(at: index) {
      let text = word.text.expandingTabs
      code += Line(String(text.dropFirst(hidden)), style(isMarked: word.isChanged).adding(isFound ? .underline : []))
      hidden = max(0, hidden - text.count)
    }
    canvas.grid.draw(code.truncated(to: row.width - Self.gutter), in: row.inset(left: Self.gutter))
  }
}
