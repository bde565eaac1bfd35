import TerminalKit
import TransitPresentation

/// Asks before a changed form is closed.
struct DiscardQuestion: View {
  private static let discard: Action = Action("discard", "discard the changes", "y")
  private static let keep: Action = Action.back.on("n", .escape)

  static let table: KeyTable<DiscardQuestion> = KeyTable(
    .discard,
    [
      Binding(discard) { question, _ in [.tellOpener(question.onDiscard), .close] }.hinted("discard"),
      Binding(keep, "keep editing") { _, _ in [.close] }.hinted("keep editing"), .help,
    ])

  let onDiscard: Message

  var presentation: Presentation { .dialog }
  var keys: KeyTable<DiscardQuestion> { Self.table }

  func draw(on canvas: inout Canvas, in context: Context) {
    var panel = TextPanel(width: 52)
    panel.lines = context.palette.paragraph(
      "What you changed in this form will be lost.", width: panel.textWidth(on: context.screen))
    panel.draw(
      title: "Discard changes?", buttons: [("Discard", Self.discard), ("Keep editing", Self.keep)], on: &canvas)
  }
}
