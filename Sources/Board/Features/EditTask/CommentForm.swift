import TransitApplication
import TransitDomain

/// The form that adds a comment to a task, or changes one of the user's own.
struct CommentForm: FormContent {
  private let task: TaskSummary
  private let earlier: Comment?
  private var comment: TextControl

  init(on task: TaskSummary, editing earlier: Comment? = nil) {
    self.task = task
    self.earlier = earlier
    comment = .note(earlier?.text ?? "")
  }

  var title: String { (earlier == nil ? "Comment" : "Your comment") + " on \(task.label)" }
  var rows: [FormRow<Self>] { [FormRow("Comment", \.comment, field: .comment)] }

  func submit(in context: Context) -> Request? {
    if let earlier { return .edit(earlier, on: task, to: comment.value.unlessBlank) }
    let update = TaskUpdate(.id(task.id), TaskEdit(comment: comment.value))
    return .write("a comment on \(task.fullLabel):\n\(comment.value)") {
      [.tasksWritten(try $0.tasks.update([update], by: $0.actor()), .edit), DetailPanel.showNewComment]
    }
  }
}

extension Request {
  fileprivate static func edit(_ comment: Comment, on task: TaskSummary, to text: String?) -> Request {
    .write("a comment on \(task.fullLabel):\n\(text ?? "")") {
      [.tasksWritten(try $0.tasks.edit(comment, to: text, by: $0.actor()), .edit)]
    }
  }
}

extension Binding where Owner: TaskSelecting {
  static var editComment: Binding {
    onOwnComment(Action("edit-comment", "edit a comment of yours")) {
      .open(FormView(CommentForm(on: $0, editing: $1)))
    }
  }

  static var deleteComment: Binding {
    onOwnComment(Action("delete-comment", "delete a comment of yours")) { .request(.edit($1, on: $0, to: nil)) }
  }

  /// If the user has written several comments on the task, a menu asks which one.
  private static func onOwnComment(_ action: Action, run: @escaping @Sendable (TaskSummary, Comment) -> Directive)
    -> Binding
  {
    onTask(action) { _, task, _ in
      let request = Request(kind: .read("comments")) { workspace in
        let own = try workspace.tasks.detail(.id(task.id)).task.comments.filter { $0.author.role == .user }
        guard own.count > 1 else {
          return [own.first.map { run(task, $0) } ?? .say("You have no comment on \(task.label).")]
        }
        let entries = own.reversed().map {
          Menu.Entry(title: $0.text.trimmed.lines.first ?? "", directives: [run(task, $0)])
        }
        return [.open(Menu("Which comment?", entries))]
      }
      return [.request(request)]
    }
  }
}
