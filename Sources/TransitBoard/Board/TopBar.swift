import TerminalKit
import TransitCore

/// The name, what waits for the person, the state of sync, and three buttons.
struct TopBar {
  private typealias Piece = (line: Line, action: Action?)

  let handoffCount: Int
  let context: Context

  func draw(on canvas: inout Canvas) {
    func width(_ pieces: [Piece]) -> Int { pieces.reduce(0) { $0 + $1.line.width } }
    let bar = context.screen.rows(0).inset(x: 1)
    let title = canvas.grid.draw(Line("Transit", context.palette.accent.bold), in: bar)
    let forms = forms(on: canvas)
    let form = forms.first { width($0) + title.width + 2 <= bar.width } ?? forms[forms.count - 1]
    var rest = bar.inset(left: max(title.width + 1, bar.width - width(form)))
    let waiting = Line("◆ \(handoffCount.counting("handoff"))", context.palette.warning)
    if handoffCount > 0, title.right + waiting.width + 5 <= rest.x {
      canvas.button(waiting, .nextHandoff, in: bar.inset(left: title.width + 3))
    }
    for (line, action) in form {
      let drawn = canvas.grid.draw(line, in: rest)
      if let action { canvas.mark(drawn, as: .action(action)) }
      rest = rest.inset(left: drawn.width)
    }
  }

  /// The right side of the bar, from its fullest form to its shortest. The buttons give way before the sync state does.
  private func forms(on canvas: Canvas) -> [[Piece]] {
    let palette = context.palette
    let ticks = Line(context.tickCount > 0 ? " (\(context.tickCount))" : "", palette.warning.bold)
    func form(gap: Int, _ label: (String, Action) -> Line) -> [Piece] {
      [
        (context.syncLine, .syncDetails), (.spaces(context.data.sync.phase == .local ? 0 : gap + 1), nil),
        (label("Filter", .filter) + ticks, .filter), (.spaces(gap), nil), (label("Add", .add), .add),
        (.spaces(gap) + Line("│", palette.faint) + .spaces(gap), nil), (label("Settings", .settings), .settings),
      ]
    }
    return [
      form(gap: 2) { canvas.label($0, for: $1) }, form(gap: 1) { words, _ in Line(words, palette.text) },
      form(gap: 1) { _, action in Line(context.key(action), palette.accent.bold) },
    ]
  }
}
