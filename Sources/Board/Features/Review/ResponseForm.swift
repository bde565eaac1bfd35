import TransitApplication
import TransitDomain

/// The form for a note that sends work back, or for a free-text answer to a question.
struct ResponseForm: FormContent {
  private let action: ResponseAction
  private let task: TaskSummary
  private let lineComments: [LineComment]
  private var text: TextControl

  init(_ action: ResponseAction, to task: TaskSummary, in context: Context) {
    self.action = action
    self.task = task
    lineComments = action == .sendBack ? context.features.lineComments[task.id] : []
    let prompt = lineComments.isEmpty ? "What has to change?" : "optional"
    text = .note(placeholder: action == .answer ? task.work.question?.text ?? "" : prompt)
  }

  var title: String {
    guard action == .sendBack else { return "Answer \(task.label)" }
    return "Send back \(task.label)"
      + (lineComments.isEmpty ? "" : " with \(lineComments.count.counting("line comment"))")
  }

  var rows: [FormRow<Self>] { [FormRow(action == .answer ? "Answer" : "Note", \.text, field: .comment)] }

  func submit(in context: Context) -> Request? {
    .reply(action, to: task, text: text.value, lineComments: lineComments)
  }
}

extension Request {
  /// Writes a verdict or an answer. It fails if the handoff or the question is no longer the one in `task`.
  static func reply(_ action: ResponseAction, to task: TaskSummary, text: String = "", lineComments: [LineComment] = [])
    -> Request
  {
    let note = [text, lineComments.note].compactMap(\.unlessBlank).joined(separator: "\n\n")
    return .write("\(action.rawValue) for \(task.fullLabel)" + (note.isEmpty ? "" : ":\n" + note)) { workspace in
      let outcome = try workspace.tasks.respond(
        action, to: .named([.id(task.id)]), text: note, seen: [task], by: workspace.user)[0]
      let clearDrafts = Reply.updateFeatures { $0.lineComments[task.id] = [] }
      return (lineComments.isEmpty ? [] : [clearDrafts]) + [.tasksWritten([outcome], .edit)]
    }
  }
}
