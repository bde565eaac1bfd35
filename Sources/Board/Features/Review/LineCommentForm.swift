import TransitApplication
import TransitDomain

/// The form that writes or changes the comment on a line. Saving it blank removes the comment.
struct LineCommentForm: FormContent {
  private let taskID: UUID
  private let handoff: UUID
  private let place: LineComment.Place
  private var text: TextControl

  init(at place: LineComment.Place, of task: TaskSummary, handoff: UUID, in context: Context) {
    taskID = task.id
    self.handoff = handoff
    self.place = place
    let earlier = context.lineComments(on: task).first { $0.place.isSameLine(as: place) }
    text = .note(earlier?.text ?? "", placeholder: "Sent when you approve or send back")
  }

  var title: String { "Comment on \(place.path):\(place.line)" }
  var rows: [FormRow<Self>] { [FormRow("Comment", \.text)] }

  func submit(in context: Context) -> Request? {
    let comment = LineComment(place: place, text: text.value.trimmed, handoff: handoff)
    return .write("a comment on \(place.path):\(place.line):\n\(text.value)") { [taskID] workspace in
      try workspace.review.saveDraft(comment, on: taskID)
      return []
    }
  }
}

extension Context {
  /// The unsent comments on a task's open handoff.
  func lineComments(on task: TaskSummary) -> [LineComment] { data.features.drafts[task.id]?.about(task) ?? [] }
}
