import TerminalKit
import TransitCore

extension AppState {
  private typealias Piece = (line: Line, action: Action?)

  func drawTopBar(on canvas: inout Canvas) {
    let bar = screen.rows(0).inset(x: 1)
    let title = canvas.grid.draw(Line("Transit", palette.accent.bold), in: bar)
    guard fault == nil else { return }
    func width(_ pieces: [Piece]) -> Int { pieces.reduce(0) { $0 + $1.line.width } }
    let forms = topBarForms(on: canvas)
    let form = forms.first { width($0) + title.width + 2 <= bar.width } ?? forms[forms.count - 1]
    var rest = bar.inset(left: max(title.width + 1, bar.width - width(form)))
    let waiting = Line("◆ \(board.handoffCount.counting("handoff"))", palette.warning)
    if board.handoffCount > 0, title.right + waiting.width + 5 <= rest.x {
      canvas.button(waiting, .nextHandoff, in: bar.inset(left: title.width + 3))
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
    case .error: Line("▲ \(sync.headline) (\(Keymap.name(of: .syncDetails)))", palette.danger)
    }
  }

  /// The right side of the bar, from its fullest form to its shortest. The buttons give way before the sync state does.
  private func topBarForms(on canvas: Canvas) -> [[Piece]] {
    func form(gap: Int, _ label: (String, Action) -> Line) -> [Piece] {
      let ticks = Line(board.tickCount > 0 ? " (\(board.tickCount))" : "", palette.warning.bold)
      return [
        (syncLine, .syncDetails), (.spaces(sync.phase == .local ? 0 : gap + 1), nil),
        (label("Filter", .filter) + ticks, .filter),
        (.spaces(gap), nil), (label("Add", .add), .add), (.spaces(gap) + Line("│", palette.faint) + .spaces(gap), nil),
        (label("Settings", .settings), .settings),
      ]
    }
    return [
      form(gap: 2) { canvas.label($0, for: $1) }, form(gap: 1) { words, _ in Line(words, palette.text) },
      form(gap: 1) { _, action in Line(Keymap.name(of: action), palette.accent.bold) },
    ]
  }
}
