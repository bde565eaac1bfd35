import TerminalKit

/// The position of a panel: centred on a wide terminal, and at the bottom at full width on a narrow one.
struct PanelFrame {
  /// Below this many cells, a terminal counts as narrow.
  static let narrowWidth: Int = 70

  let outline: Rect
  let content: Rect
  /// The outline plus a margin around it. It never covers the top bar or the footer.
  let margin: Rect

  init(screen: Rect, width: Int, contentHeight: Int) {
    let padding = screen.height >= 22 ? 1 : 0
    let room = screen.inset(top: screen.height >= 16 ? 1 : 0, bottom: 1)
    let height = min(contentHeight + 2 + 2 * padding, room.height)
    let isNarrow = screen.width < Self.narrowWidth
    outline =
      isNarrow
      ? room.rows(room.height - height, count: height)
      : room.centered(width: min(width, room.width - 4), height: height)
    content = outline.inset(x: isNarrow ? 2 : 3, y: 1 + padding)
    let top = max(room.y, outline.y - 1)
    margin = Rect(
      x: outline.x - 2, y: top, width: outline.width + 4, height: min(room.bottom, outline.bottom + 1) - top)
  }

  /// The part of the bottom border that holds the buttons.
  var buttons: Rect { outline.lastRow.inset(x: 2) }
}
