import TerminalKit

/// A panel of lines that scroll.
struct TextPanel: Sendable {
  let width: Int
  var lines: [Line] = []
  private var scroll: Int = 0

  init(width: Int) { self.width = width }

  /// The width to lay the lines out for.
  func textWidth(on screen: Rect) -> Int { frame(on: screen).content.width }

  func canScroll(on screen: Rect) -> Bool { lines.count > frame(on: screen).content.height }

  mutating func move(_ movement: Movement, on screen: Rect) {
    scroll = movement.scroll(from: scroll, lines: lines.count, height: frame(on: screen).content.height)
  }

  func draw(title: String, buttons: [(String, Action)] = [], on canvas: inout Canvas) {
    let frame = canvas.panel(title: title, width: width, contentHeight: lines.count)
    canvas.document(lines, scroll: scroll, in: frame.content, barAt: frame.outline.right - 1)
    canvas.buttons(buttons, at: frame.buttons)
  }

  private func frame(on screen: Rect) -> PanelFrame {
    PanelFrame(screen: screen, width: width, contentHeight: lines.count)
  }
}
