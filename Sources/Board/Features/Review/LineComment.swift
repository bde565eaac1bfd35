import TransitDomain

/// The user's comment on one line of a diff.
struct LineComment: Equatable, Sendable {
  struct Place: Hashable, Sendable {
    let path: String
    let line: Int
    /// The line's text, if the diff removes the line.
    let removedText: String?
  }

  let place: Place
  let text: String
}

extension [LineComment] {
  /// The comments as one Markdown list, sorted by file and line.
  var note: String {
    let items = sorted { ($0.place.path, $0.place.line) < ($1.place.path, $1.place.line) }.map { comment in
      let removed = comment.place.removedText.map { " (on the removed line \($0.trimmed.quoted))" } ?? ""
      return "- `\(comment.place.path):\(comment.place.line)`\(removed) " + comment.text.lines.joined(separator: "\n  ")
    }
    return items.joined(separator: "\n")
  }
}

/// The form that writes or changes the comment on a line. Saving it blank removes the comment.
struct LineCommentForm: FormContent {
  private let taskID: UUID
  private let place: LineComment.Place
  private var text: TextControl

  init(at place: LineComment.Place, of taskID: UUID, in context: Context) {
    self.taskID = taskID
    self.place = place
    text = .note(
      context.features.lineComments[taskID].first { $0.place == place }?.text ?? "",
      placeholder: "It goes with your verdict")
  }

  var title: String { "Comment on \(place.path):\(place.line)" }
  var rows: [FormRow<Self>] { [FormRow("Comment", \.text)] }

  func submit(in context: Context) -> Request? {
    let others = context.features.lineComments[taskID].filter { $0.place != place }
    let all = others + (text.value.isBlank ? [] : [LineComment(place: place, text: text.value.trimmed)])
    return Request(kind: .write("a comment on \(place.path):\(place.line):\n\(text.value)")) { [taskID] _ in
      [.updateFeatures { $0.lineComments[taskID] = all }]
    }
  }
}
