import JSONKit
import TerminalKit
import TransitDomain
import TransitPresentation

/// Asks which values to keep, when someone else has changed the same fields as the user.
struct EditConflictQuestion: View {
  private static let keepMine: Action = Action("keep-mine", "keep my values", "m")
  private static let keepTheirs: Action = Action("keep-theirs", "keep their values, and save my other changes", "t")

  static let table: KeyTable<EditConflictQuestion> = KeyTable(
    .editConflict,
    [
      Binding(keepMine) { question, _ in [.tellOpener(question.onAnswer([])), .close] }.hinted("keep mine"),
      Binding(keepTheirs) { question, _ in [.tellOpener(question.onAnswer(question.theirs)), .close] }
        .hinted("keep theirs"),
      .help,
      Binding(.back.on(.escape), "go back to the form") { _, _ in [.close] }.hinted("back"),
    ])

  let theirs: [TaskField]
  let task: TaskSummary
  /// Makes the message for the form, from the fields in which the other side's values are kept.
  let onAnswer: @Sendable ([TaskField]) -> Message

  var presentation: Presentation { .dialog }
  var keys: KeyTable<EditConflictQuestion> { Self.table }

  func draw(on canvas: inout Canvas, in context: Context) {
    var panel = TextPanel(width: 68)
    let width = panel.textWidth(on: context.screen)
    panel.lines = context.palette.paragraph(
      "\(task.label) was changed while you were editing it. It now has:", width: width)
    panel.lines.append(Line())
    panel.lines += theirs.flatMap {
      context.palette.entry($0.title, String(describe($0, in: context).prefix(200)), indent: 13, width: width)
    }
    let buttons = [("Keep mine", Self.keepMine), ("Keep theirs", Self.keepTheirs)]
    panel.draw(title: "Changed by someone else", buttons: buttons, on: &canvas)
  }

  private func describe(_ field: TaskField, in context: Context) -> String {
    switch field {
    case .standing(let standing): standing.status.title
    case .project(let id): context.data.projectsByID[id]?.name ?? id.text
    case .name, .description, .patch, .type, .created, .number, .origin, .work, .metadata, .after, .deleted, .comment,
      .spec, .approved, .stepOf:
      field.value.string ?? "(nothing)"
    }
  }
}
