import TerminalKit
import TransitDomain
import TransitPresentation

/// The bottom of the screen: the hints, and above them at the right a message, until the next key or a timeout.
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
    if toast == nil || toast?.waitsForKey == true {
      toast = Toast(text: text, isError: false, shown: now, waitsForKey: true)
    }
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
    HintRow(hints: view.hints(in: context), context: context).draw(on: &canvas)
    guard let message = message(waiting: waiting, in: context) else { return }
    let row = context.screen.rows(context.screen.height - 2)
    let line = Line(" ") + message.truncated(to: row.width - 2) + Line(" ")
    let area = row.inset(left: row.width - line.width)
    // A note that the message covers in part is hidden whole. Notes are at least two cells apart.
    let isBlank = canvas.grid.rows.dropFirst(row.y).first?.map { $0.glyph?.text == " " } ?? []
    let isCovered = isBlank.dropFirst(area.x).prefix(2).contains(false)
    let gap = isCovered ? (0..<area.x).last { $0 > 0 && isBlank[$0] && isBlank[$0 - 1] } : nil
    canvas.grid.fill(row.inset(left: gap ?? area.x), style: context.palette.base)
    canvas.grid.fill(area, style: context.palette.field)
    canvas.grid.draw(line, in: area)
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
