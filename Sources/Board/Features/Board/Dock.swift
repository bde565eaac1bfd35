import TerminalKit
import TransitPresentation

/// Divides the screen between the board and a pane that shows the selected task.
struct Dock {
  /// The area that the board treats as its screen. It includes the bottom lines that the board leaves empty.
  let board: Rect
  private let divider: Rect
  let pane: Rect

  /// The divider and the pane, with their margins.
  var area: Rect {
    Rect(x: divider.x, y: divider.y, width: pane.right + 2 - divider.x, height: pane.bottom - divider.y)
  }

  func drawDivider(hasFocus: Bool, on canvas: inout Canvas) {
    let lines: (upright: Character, level: Character) = hasFocus ? ("┃", "━") : ("│", "─")
    let style = hasFocus ? canvas.palette.accent : canvas.palette.faint
    canvas.grid.fill(divider, with: divider.width == 1 ? lines.upright : lines.level, style: style)
  }

  /// Returns whether the screen is large enough for the dock and five columns.
  static func hasRoomToSpare(on screen: Rect) -> Bool {
    screen.width >= 190 || (screen.width >= 100 && screen.height >= 64)
  }

  init(screen: Rect) {
    let foot = 2
    if screen.width >= 150 {
      board = screen.inset(right: min(72, max(48, screen.width * 3 / 10)))
      divider = Rect(x: board.right, y: 2, width: 1, height: screen.height - 2 - foot)
      pane = screen.inset(left: board.right + 2, top: 2, right: 2, bottom: foot)
    } else {
      board = screen.inset(bottom: screen.height * 2 / 5)
      divider = screen.rows(board.bottom - foot)
      pane = screen.inset(left: 1, top: divider.bottom, right: 2, bottom: foot)
    }
  }
}
