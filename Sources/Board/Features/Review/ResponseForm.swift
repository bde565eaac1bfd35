import TransitApplication
import TransitDomain

/// The form for a note that sends work back, or for a free-text answer to a question. The note starts with the new
/// comments on the task's pull request, so that the user can forward them, change them or take them out.
struct ResponseForm: FormContent {
  private let action: ResponseAction
  private let task: TaskSummary
  private let lineComments: [LineComment]
  private var text: TextControl

  init(_ action: ResponseAction, to task: TaskSummary, in context: Context) {
    self.action = action
    self.task = task
    lineComments = action == .sendBack ? context.lineComments(on: task) : []
    let prompt = lineComments.isEmpty ? "What has to change?" : "optional"
    text = .note(
      action == .sendBack ? task.unseenFeedback.note : "",
      placeholder: action == .answer ? task.work.question?.text ?? "" : prompt)
  }

  var title: String {
    guard action == .sendBack else { return "Answer \(task.label)" }
    let extras = [
      lineComments.isEmpty ? nil : lineComments.count.counting("line comment"),
      task.unseenFeedback.isEmpty ? nil : task.unseenFeedback.count.counting("comment") + " from GitHub",
    ].compactMap { $0 }
    return "Send back \(task.label)" + (extras.isEmpty ? "" : " with " + extras.joined(separator: " and "))
  }

  var submitTitle: String { "Send" }

  var rows: [FormRow<Self>] { [FormRow(action == .answer ? "Answer" : "Note", \.text, field: .comment)] }

  func submit(in context: Context) -> Request? {
    action == .answer ? .answer(task, with: text.value) : .verdict(action, on: task, note: text.value, in: context)
  }
}

extension Request {
  /// Answers a question. It fails if the question is no longer the one in `task`.
  static func answer(_ task: TaskSummary, with text: String) -> Request {
    .write("answer for \(task.fullLabel):\n\(text)") { workspace in
      let outcomes = try workspace.inbox.respond(
        .answer, to: .named([.id(task.id)]), text: text, seen: [Seen(task)], by: workspace.actor())
      return [.tasksWritten(outcomes, .edit)]
    }
  }

  /// Gives a verdict. It fails if the handoff is no longer the one in `task`. If only the code has changed since the user
  /// saw it, an approval shows the difference instead. A note goes through, because sending back lets nothing in.
  static func verdict(_ action: ResponseAction, on task: TaskSummary, note: String = "", in context: Context) -> Request
  {
    let shown = context.features.shownCode[task]
    return .write("\(action.rawValue) for \(task.fullLabel)" + (note.isEmpty ? "" : ":\n" + note)) { workspace in
      func give(for code: CodeVersion?) throws(TransitError) -> [Directive] {
        let outcomes = try workspace.inbox.respond(
          action, to: .named([.id(task.id)]), text: note, seen: [Seen(task, code: code)], by: workspace.actor())
        return [.tasksWritten(outcomes, .edit)]
      }
      do { return try give(for: shown) } catch TransitError.cannotMerge(.codeChanged) {
        guard action == .sendBack else { return DiffScreen.showChange(to: task, since: shown) }
        return try give(for: nil) + [
          .say("Sent back \(task.label). Its code had changed, which the next diff shows as new.")
        ]
      }
    }
  }
}
