import TerminalKit
import TransitDomain
import TransitPresentation

/// The bottom line of the screen. It shows a message until the next key or a timeout, and hints for the keys that work.
struct Footer {
  private struct Toast {
    let text: String
    let isError: Bool
    let shown: Timestamp
    var waitsForKey: Bool = false
  }

  /// The milliseconds for which keys do not dismiss an error, so that a held key cannot clear it before it is read.
  static let errorHoldTime: Int = 2000

  private var toast: Toast?

  var expiry: Timestamp? {
    toast.flatMap { $0.waitsForKey ? nil : $0.shown.adding(milliseconds: $0.isError ? 15_000 : 4000) }
  }

  mutating func say(_ text: String, at now: Timestamp) {
    if !holdsError(at: now) { toast = Toast(text: text, isError: false, shown: now) }
  }

  mutating func suggest(_ text: String, at now: Timestamp) {
    if toast == nil { toast = Toast(text: text, isError: false, shown: now, waitsForKey: true) }
  }

  mutating func showError(_ text: String, at now: Timestamp) { toast = Toast(text: text, isError: true, shown: now) }

  mutating func dismiss(at now: Timestamp) {
    if !holdsError(at: now) { toast = nil }
  }

  mutating func expire(at now: Timestamp) {
    if let expiry, expiry <= now { toast = nil }
  }

  /// - Parameter waiting: A note on what the board is waiting for, if anything.
  func draw(for view: any View, waiting: String?, on canvas: inout Canvas, in context: Context) {
    let palette = context.palette
    canvas.grid.fill(context.screen.lastRow, style: palette.base)
    var area = context.screen.lastRow.inset(x: 1)
    if let message = message(waiting: waiting, in: context) {
      area = area.inset(left: canvas.grid.draw(message.truncated(to: area.width), in: area).width + 3)
    }
    var hints = view.availableKeys(in: context).compactMap { available -> (line: Line, action: Action?)? in
      let keys = context.keymap.shortSpelling(of: available.row)
      guard let word = available.hint, !keys.isEmpty else { return nil }
      return (Line(keys, palette.accent.bold) + Line(" " + word, palette.secondary), available.row.actions.first)
    }
    var width = hints.reduce(-2) { $0 + $1.line.width + 2 }
    while width > area.width, !hints.isEmpty {
      width -= hints.remove(at: max(0, hints.count - 1 - view.pinnedHints)).line.width + 2
    }
    for hint in hints {
      let drawn = canvas.grid.draw(hint.line, in: area)
      if let action = hint.action { canvas.mark(drawn, as: .action(action)) }
      area = area.inset(left: drawn.width + 2)
    }
  }

  private func message(waiting: String?, in context: Context) -> Line? {
    let palette = context.palette
    guard let toast else { return waiting.map { Line("◌ " + $0, palette.warning) } }
    guard toast.isError else { return Line("› ", palette.accent.bold) + Line(toast.text, palette.text) }
    return Line("✗ ", palette.danger.bold) + Line(toast.text, palette.danger)
  }

  private func holdsError(at now: Timestamp) -> Bool {
    guard let toast, toast.isError else { return false }
    return (0..<Self.errorHoldTime).contains(now - toast.shown)
  }
}
