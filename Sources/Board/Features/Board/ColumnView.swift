import TerminalKit
import TransitDomain
import TransitPresentation

/// Draws one column: the cards that fit, and how many more are above and below.
struct ColumnView {
  let column: Column
  let board: BoardState
  let marks: Marks
  let layout: BoardLayout
  let context: Context

  /// Returns the first card that can be at the top while the card at `index` is still fully visible.
  static func first(
    showing index: Int, of cards: Board.Cards, in area: Rect, _ layout: BoardLayout, _ context: Context
  ) -> Int {
    guard index > 0, index < cards.count else { return 0 }
    var first = index
    var used = height(of: index, in: cards, width: area.width, layout, context)
    while first > 0 {
      used += height(of: first - 1, in: cards, width: area.width, layout, context)
      guard used <= area.height else { break }
      first -= 1
    }
    return first
  }

  func draw(in frame: Rect, on canvas: inout Canvas) {
    let palette = canvas.palette
    let cards = board.cards(in: column)
    let area = layout.cards(in: frame)
    let hasFocus = board.focus == column
    canvas.mark(frame, as: .column(column))
    let rule = Rect(x: frame.x, y: area.y - 1, width: frame.width, height: 1)
    canvas.grid.fill(rule, with: hasFocus ? "━" : "─", style: hasFocus ? palette.accent : palette.faint)
    if cards.isEmpty, !board.grouped.isEmpty {
      canvas.grid.draw(Line("No tasks", palette.secondary), in: area.inset(x: 1))
    }
    let first = board.scroll(of: column)
    let end = drawCards(cards, from: first, in: area, on: &canvas)
    if first > 0 { canvas.grid.drawCentered([Line(" ↑ \(first) more ", palette.secondary)], in: rule) }
    drawFoot(hidden: cards[min(end, cards.count)...], in: frame.lastRow, on: &canvas)
  }

  private static func startsAbandoned(_ index: Int, in cards: Board.Cards) -> Bool {
    guard cards[index].status == .abandoned else { return false }
    return index == 0 || cards[index - 1].status != .abandoned
  }

  private static func height(
    of index: Int, in cards: Board.Cards, width: Int, _ layout: BoardLayout, _ context: Context
  ) -> Int {
    let card = layout.hasOneLineCards ? 1 : CardView(cards[index], width: width, in: context).height
    return card + (startsAbandoned(index, in: cards) ? 1 : 0)
  }

  /// Draws the cards that fit, and returns the index after the last one.
  private func drawCards(_ cards: Board.Cards, from first: Int, in area: Rect, on canvas: inout Canvas) -> Int {
    var rest = area
    var index = first
    while index < cards.count {
      let task = cards[index]
      let card = layout.hasOneLineCards ? nil : CardView(task, width: area.width, in: context)
      let height = (card?.height ?? 1) + (Self.startsAbandoned(index, in: cards) ? 1 : 0)
      guard index == first || height <= rest.height else { break }
      if Self.startsAbandoned(index, in: cards), column == .finished {
        canvas.grid.fill(rest.rows(0), with: "─", style: canvas.palette.faint)
        canvas.grid.drawCentered([Line(" Abandoned ", canvas.palette.secondary)], in: rest.rows(0))
        rest = rest.inset(top: 1)
      }
      var look: CardView.State = task.id == board.selected?.id ? .selected : .resting
      if task.id == board.carry?.task.id { look = .carried }
      if let card {
        card.draw(in: rest, state: look, isMarked: marks.contains(task), on: &canvas)
      } else {
        CardLine(task: task, context: context).draw(in: rest, state: look, isMarked: marks.contains(task), on: &canvas)
      }
      rest = rest.inset(top: card?.height ?? 1)
      index += 1
    }
    return index
  }

  private func drawFoot(hidden cards: Board.Cards.SubSequence, in foot: Rect, on canvas: inout Canvas) {
    let palette = canvas.palette
    let hidden = cards.count
    var line = hidden > 0 ? Line("↓ \(hidden) more", palette.secondary) : Line()
    // Only the next 100 cards are checked, to keep drawing fast. The top bar counts all tasks that need the user.
    if cards.prefix(100).contains(where: { $0.need(at: context.now) != nil }) {
      line += Line(" ◆", palette.warning.bold)
    }
    guard column == .finished, context.hasTasks else {
      return canvas.grid.drawCentered([line], in: foot)
    }
    line += Line(hidden > 0 ? "  " : "") + Line(context.key(.completed), palette.accent.bold)
    line += Line(line.width + 14 <= foot.width ? " all completed" : " older", palette.secondary)
    canvas.button(line, .completed, in: foot.centered(width: line.width, height: 1))
  }
}
