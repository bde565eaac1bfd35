import TerminalKit
import TransitDomain
import TransitPresentation

/// The top line of the board: the program's name, the other views, notes such as the inbox count, the state of sync and three buttons.
struct TopBar {
  typealias Piece = (line: Line, action: Action?)

  /// The views, each with its key. They give way only to the notes that are kept.
  let views: [(String, Action)]
  /// The notes to show after them. Those that do not fit are left out.
  let notes: [Piece]
  /// How many of the first notes matter more than the views and the words on the buttons.
  let keptCount: Int
  let context: Context

  func draw(on canvas: inout Canvas) {
    func width(_ pieces: [Piece]) -> Int { pieces.reduce(0) { $0 + $1.line.width } }
    let bar = context.screen.rows(0).inset(x: 1)
    let title = canvas.grid.draw(Line("Transit", context.palette.accent.bold), in: bar)
    let forms = forms(on: canvas)
    // The names of the filtered projects give way to every note, and the other forms only to those that are kept.
    let noteWidths = notes.map { $0.line.width + 2 }
    let labels = views.map { (canvas.label($0, for: $1), $1) }
    let viewsWidth = labels.reduce(0) { $0 + $1.0.width + 2 }
    func form(leaving room: Int, among count: Int) -> [Piece]? {
      forms.prefix(count).enumerated().first { index, form in
        width(form) + title.width + 3 + room + noteWidths.prefix(index == 0 ? .max : keptCount).reduce(0, +)
          <= bar.width
      }?.element
    }
    let form = form(leaving: viewsWidth, among: 2) ?? form(leaving: 0, among: .max) ?? forms[forms.count - 1]
    var rest = bar.inset(left: max(title.width + 1, bar.width - width(form)))
    var free = bar.inset(left: title.width + 3, right: bar.right - rest.x + 2)
    for (line, action) in labels where line.width + noteWidths.prefix(keptCount).reduce(0, +) <= free.width {
      free = free.inset(left: canvas.button(line, action, in: free).width + 2)
    }
    for (line, action) in notes where line.width <= free.width {
      let drawn = canvas.grid.draw(line, in: free)
      if let action { canvas.mark(drawn, as: .action(action)) }
      free = free.inset(left: drawn.width + 2)
    }
    for (line, action) in form {
      let drawn = canvas.grid.draw(line, in: rest)
      if let action { canvas.mark(drawn, as: .action(action)) }
      rest = rest.inset(left: drawn.width)
    }
  }

  /// Returns the variants of the bar's right side, longest first. The buttons are shortened, but the state of sync is
  /// not.
  private func forms(on canvas: Canvas) -> [[Piece]] {
    let palette = context.palette
    let ticks = Line(context.filterCount > 0 ? " (\(context.filterCount))" : "", palette.accent.bold)
    let projects = context.activeProjects.filter { context.filter.projectIDs.contains($0.id) }
    let names = projects.reduce(Line()) { $0 + Line(" ") + palette.label($1) }
    func form(gap: Int, names: Line = Line(), _ label: (String, Action) -> Line) -> [Piece] {
      [
        (context.syncLine, .syncDetails), (.spaces(context.data.sync.phase == .local ? 0 : gap + 1), nil),
        (label("Filter", .filter) + ticks + names, .filter), (.spaces(gap), nil), (label("Add", .add), .add),
        (.spaces(gap) + Line("│", palette.faint) + .spaces(gap), nil), (label("Settings", .settings), .settings),
      ]
    }
    return [
      form(gap: 2, names: names) { canvas.label($0, for: $1) }, form(gap: 2) { canvas.label($0, for: $1) },
      form(gap: 1) { words, _ in Line(words, palette.text) },
      form(gap: 1) { _, action in Line(context.key(action), palette.accent.bold) },
    ]
  }
}
