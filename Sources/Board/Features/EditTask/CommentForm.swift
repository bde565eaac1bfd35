import TransitApplication
import TransitDomain

/// The form that adds a comment to a task.
struct CommentForm: FormContent {
  private let task: TaskSummary
  private var comment: TextControl = TextControl(multiline: true)

  init(on task: TaskSummary) { self.task = task }

  var title: String { "Comment on \(task.label)" }
  var rows: [FormRow<Self>] { [FormRow("Comment", \.comment, field: .comment)] }

  func submit(in context: Context) -> Request? {
    let update = TaskUpdate(.id(task.id), TaskEdit(comment: comment.value))
    return .write("a comment on \(task.fullLabel):\n\(comment.value)") {
      [.tasksWritten(try $0.tasks.update([update], by: $0.actor()), .edit), DetailPanel.showNewComment]
    }
  }
}
