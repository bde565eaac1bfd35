import TransitDomain

/// The comments on lines of a diff that have not been sent yet. They are sent with the verdict on their task.
struct LineCommentDrafts: Sendable {
  private var byTask: [UUID: [LineComment]] = [:]

  subscript(taskID: UUID) -> [LineComment] {
    get { byTask[taskID] ?? [] }
    set { byTask[taskID] = newValue.isEmpty ? nil : newValue }
  }

  /// Returns the drafts as failed writes, so that they are printed if the user quits without sending them.
  func unsent(at now: Timestamp) -> [FailedWrite] {
    byTask.values.map {
      FailedWrite(
        description: "comments on a diff:\n" + $0.note, error: .badInput(.diffCommentsWithoutVerdict),
        time: now)
    }
  }
}
