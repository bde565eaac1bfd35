import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// Where the parts of a diff go. A narrow screen shows either the files or the lines.
struct DiffLayout {
  static let sidebarScreenWidth: Int = 110

  /// The width of a line's number and sign.
  static let gutter: Int = 9

  let files: Rect
  let lines: Rect

  /// The width that is left for code, beside the cursor and the gutter.
  var codeWidth: Int { max(4, lines.width - 1 - Self.gutter) }
  /// The most rows that one line wraps into, so that a removed line and its replacement fit on the screen together.
  var wrapLimit: Int { max(1, (lines.height - 2) / 2) }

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
  private static let numberWidth: Int = 6
  private static let gutter: Int = DiffLayout.gutter

  func draw(on canvas: inout Canvas, in context: Context) {
    let palette = context.palette
    let layout = layout(in: context)
    let size =
      diff.map {
        changes?.scope == .spec ? "" : ($0.isOfSpec ? palette.counts(of: $0.files) : palette.size(of: $0.files)).text
      } ?? ""
    let scope = changes?.scope.lead(isShort: context.screen.width < 70) ?? ""
    let name = context.screen.width >= 100 ? " " + seen.name.truncated(to: context.screen.width - 70) : ""
    let body = canvas.screen(
      title: seen.label + name, detail: scope + size)
    canvas.grid.draw(facts(in: context), in: context.screen.inset(left: 1, top: 2, right: 1))
    guard let diff, !diff.files.isEmpty, problem == nil else {
      return canvas.grid.drawCentered(
        palette.paragraph(note(in: context), palette.secondary, width: body.width - 2), in: body)
    }
    drawFiles(diff.files, in: layout.files, on: &canvas, in: context)
    var rest = layout.lines
    for index in diff.lines.indices.dropFirst(scroll) {
      guard rest.height > 0 else { break }
      let rows = rows(of: diff, at: index, in: layout, palette: palette)
      canvas.grid.draw(rows, in: rest.inset(left: 1))
      canvas.mark(rest.rows(0, count: min(rows.count, rest.height)), as: .row(index))
      // On a changed line, the bar covers only the number, so that it does not hide the tint or the changed words.
      let isChange = [.added, .removed].contains(diff.lines[index].kind)
      let bar = Rect(x: rest.x, y: rest.y, width: isChange ? Self.numberWidth + 2 : rest.width, height: 1)
      canvas.selectableRow(index, isSelected: index == cursor, in: bar)
      let comment = commentRows(at: index, width: rest.width, in: context)
      canvas.grid.draw(comment, in: rest.inset(top: rows.count))
      rest = rest.inset(top: rows.count + comment.count)
    }
    canvas.scrollBar(
      first: min(scroll, max(0, diff.lines.count - layout.lines.height)), total: diff.lines.count, in: layout.lines,
      at: context.screen.right - 1)
    guard isTyping || !search.text.isEmpty else { return }
    search.drawAsSearch(hasFocus: isTyping, on: &canvas)
  }

  /// Returns how many rows a line takes, with its comment.
  func height(ofLine index: Int, in context: Context) -> Int {
    let layout = layout(in: context)
    let comment = commentRows(at: index, width: layout.lines.width, in: context).count
    if let rows = specRows(at: index, width: layout.codeWidth, palette: context.palette) { return rows.count + comment }
    guard wraps, let diff, diff.lines[index].isCode else { return 1 + comment }
    return code(at: index, of: diff).height(width: layout.codeWidth, limit: layout.wrapLimit) + comment
  }

  func code(at index: Int, of diff: Diff) -> CodeLine {
    CodeLine(at: index, of: diff, colors: colors.runs[index] ?? [], search: search.text)
  }

  private func commentRows(at index: Int, width: Int, in context: Context) -> [Line] {
    let comments = context.lineComments(on: seen)
    let feedback = seen.work.news?.head == changes?.summary?.version.commit ? seen.unseenFeedback : []
    guard !comments.isEmpty || !feedback.isEmpty, let place = place(at: index) else { return [] }
    let palette = context.palette
    let room = width - Self.gutter - 3
    let isRemoved = diff?.lines[index].kind == .removed
    let theirs = feedback.filter { $0.path == place.path && $0.line == place.line && !isRemoved }.flatMap {
      [palette.byline(of: $0)] + palette.paragraph($0.text, width: room)
    }
    let own = comments.first { $0.place.isSameLine(as: place) }.map {
      palette.paragraph($0.text, palette.text.bold, width: room)
    }
    return (theirs.map { Line("┃ ", palette.warning) + $0 } + (own ?? []).map { Line("┃ ", palette.accent) + $0 })
      .map { .spaces(Self.gutter - 1) + $0 }
  }

  private func note(in context: Context) -> String {
    if let problem { return context.explain(problem) }
    guard let changes else { return "Reading the changes…" }
    switch changes.scope {
    case .own, .wholeMerge, .spec:
      return changes.summary?.others.isEmpty != false
        ? "The task has no changes." : "The task has no changes of its own."
    case .sinceSendBack, .specSinceSendBack: return "Nothing has changed since you sent it back."
    case .since, .sinceApproval: return "The commits have changed, but the files are the same."
    }
  }

  private func drawFiles(_ files: [Diff.File], in area: Rect, on canvas: inout Canvas, in context: Context) {
    let palette = context.palette
    let commented = Set(context.lineComments(on: seen).map(\.place.path))
    guard area.width > 0 || diff?.isOfSpec != true else { return }
    if area.right + 2 < context.screen.width - 1 {
      canvas.grid.fill(
        Rect(x: area.right + 1, y: area.y, width: 1, height: area.height), with: "│", style: palette.faint)
    }
    func line(for entry: Diff.File) -> Line {
      let counts = Line(commented.contains(entry.path) ? "✎ " : "", palette.accent) + palette.counts(of: [entry])
      let room = max(2, area.width - 3 - counts.width)
      return palette.path(entry.path, width: room).spread(counts, over: area.width - 2)
    }
    var rows = ListRows(selected: file, maxHeight: area.height)
    for entry in files { rows.addRow(line(for: entry)) }
    // The files are marked as options, so that a click on one is not taken for a click on a line of the diff.
    for (index, row) in rows.draw(in: area, barAt: nil, on: &canvas) { canvas.mark(row, as: .option(index)) }
  }

  private func rows(of diff: Diff, at index: Int, in layout: DiffLayout, palette: Palette) -> [Line] {
    let line = diff.lines[index]
    guard line.kind != .file else { return [heading(of: diff.files[line.file], width: layout.lines.width, palette)] }
    guard line.isCode else {
      return [.spaces(Self.gutter) + Line(line.text, palette.secondary).truncated(to: layout.codeWidth)]
    }
    if let rows = specRows(at: index, width: layout.codeWidth, palette: palette) {
      return rows.enumerated().map { row, text in
        let number = row == 0 && line.file == 0 ? String(line.number) : ""
        return .spaces(Self.numberWidth - number.count) + Line(number + "   ", palette.secondary) + text
      }
    }
    let code = code(at: index, of: diff)
    let width = layout.codeWidth
    let parts =
      wraps
      ? code.wrapped(width: width, limit: layout.wrapLimit, palette: palette)
      : [code.scrolled(by: shift, width: width, palette: palette)]
    let sign = [Diff.Line.Kind.added: "+ ", .removed: "- "][line.kind] ?? "  "
    let signStyle = palette.onDiffLine((line.kind == .added ? palette.success : palette.danger).bold, line.kind)
    let blank = palette.onDiffLine(palette.text, line.kind)
    return parts.enumerated().map { row, part in
      let number = row > 0 ? "↪" : line.kind == .removed ? "" : String(line.number)
      return .spaces(Self.numberWidth - number.count) + Line(number + " ", palette.secondary)
        + Line(row == 0 ? sign : "  ", signStyle) + part
        + Line(String(repeating: " ", count: max(0, width - part.width)), blank)
    }
  }

  private func heading(of file: Diff.File, width: Int, _ palette: Palette) -> Line {
    guard changes?.scope != .spec else { return palette.heading(file.path == "spec" ? "Spec" : "Steps", width: width) }
    return Line(file.path + "  ", palette.accent.bold) + palette.counts(of: [file])
      + Line(file.hasCRLF && !file.hasLF ? "  CRLF" : "", palette.warning)
      + Line(changes?.summary?.uncommitted.contains(file.path) == true ? "  not committed" : "", palette.warning)
      + Line(" " + String(repeating: "─", count: width), palette.faint)
  }
}

extension ReviewService.Scope {
  /// The words in the title that say what is shown.
  fileprivate func lead(isShort: Bool) -> String {
    switch self {
    case .own, .spec: ""
    case .wholeMerge: isShort ? "All: " : "With the other commits: "
    case .sinceSendBack, .specSinceSendBack: isShort ? "New: " : "New since you sent it back: "
    case .sinceApproval: isShort ? "New: " : "New since you approved it: "
    case .since: isShort ? "New: " : "Changed meanwhile: "
    }
  }
}
