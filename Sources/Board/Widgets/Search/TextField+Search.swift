import TerminalKit
import TransitPresentation

/// What the one-line fields for finding things have in common.
extension TextField {
  /// Applies a key, or a paste that is cut to `pasteLimit` characters. Returns false if the field does not use the key.
  mutating func type(_ typed: Typed, pasteLimit: Int = 200) -> Bool {
    switch typed {
    case .key(let key): return receive(key)
    case .paste(let text):
      insert(String(text.prefix(pasteLimit)))
      return true
    }
  }

  /// Draws the field after a slash, in the row above the hints.
  func drawAsSearch(hasFocus: Bool, on canvas: inout Canvas) {
    let row = SearchField.row(on: canvas.grid.bounds)
    canvas.grid.draw(Line("/ ", canvas.palette.accent.bold), in: row)
    draw(on: &canvas.grid, in: row.inset(left: 2), style: canvas.palette.text, focused: hasFocus)
  }
}
