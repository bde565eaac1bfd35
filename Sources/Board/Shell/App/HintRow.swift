import TerminalKit
import TransitPresentation

/// The bottom row of the screen, which shows the most useful keys.
///
/// The keys that a view always has start at the left, and the ways to get help and to leave stand at the right. None of
/// those ever moves. The keys that depend on the selection take the room between them.
struct HintRow {
  private static let gap: Int = 2
  /// On a wide enough screen, this many cells are kept free for the keys that depend on the selection, if agents add any.
  private static let reserve: Int = 24
  private static let exits: [Action] = [.palette, .help, .quit, .back, .cancel]

  let hints: [Hint]
  let context: Context

  func draw(on canvas: inout Canvas) {
    let row = context.screen.lastRow
    canvas.grid.fill(row, style: context.palette.base)
    let shown = hints.filter { !context.keymap.shortSpelling(of: $0.row).isEmpty }
    func isExit(_ hint: Hint) -> Bool { hint.row.actions.contains(where: Self.exits.contains) }

    var free = row.inset(x: 1)
    // On a narrow screen the palette's key gives way to the everyday ones. The help still lists it.
    let exits = shown.filter { isExit($0) && (row.width >= PanelFrame.narrowWidth || $0.row.actions != [.palette]) }
    for hint in exits.reversed() where line(for: hint).width <= free.width {
      free = free.inset(right: draw(hint, in: free.inset(left: free.width - line(for: hint).width), on: &canvas))
    }
    let reserve = row.width >= PanelFrame.narrowWidth && context.hasAgents ? Self.reserve : 0
    let others = shown.filter { !isExit($0) }
    for hint in others.filter(\.isSteady) {
      guard line(for: hint).width <= free.width - reserve else { break }
      free = free.inset(left: draw(hint, in: free, on: &canvas))
    }
    for hint in others where !hint.isSteady && line(for: hint).width <= free.width {
      free = free.inset(left: draw(hint, in: free, on: &canvas))
    }
  }

  /// Draws a hint, and returns the width that it takes with its gap.
  private func draw(_ hint: Hint, in area: Rect, on canvas: inout Canvas) -> Int {
    let drawn = canvas.grid.draw(line(for: hint), in: area)
    if let action = hint.row.actions.first { canvas.mark(drawn, as: .action(action)) }
    return drawn.width + Self.gap
  }

  private func line(for hint: Hint) -> Line {
    let palette = context.palette
    return Line(context.keymap.shortSpelling(of: hint.row), hint.isAvailable ? palette.accent.bold : palette.secondary)
      + Line(" " + hint.word, palette.secondary)
  }
}
