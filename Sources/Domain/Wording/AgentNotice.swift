/// The sentences that tell an agent what someone else has done to its task.
package enum AgentNotice {
  /// Returns nil if the change did nothing that an agent needs to know.
  static func describe(_ change: Change, withComment: Bool) -> String? {
    let author = Agent(change.author.name).shortName
    var actions: [String] = []
    if let status = change.newStatus { actions.append(move(change, to: status)) }
    for case .name(let name) in change.taskFields { actions.append("renamed the task to \(name.quoted)") }
    if change.sets(.description), change.workEvent?.isVerdict != true {
      actions.append("changed the description, so read the task again")
    }
    if withComment, let comment = change.comment {
      return "\(author) " + (actions + ["wrote: "]).joined(separator: " and ") + comment
    }
    return actions.isEmpty ? nil : "\(author) \(actions.joined(separator: " and "))."
  }

  static func undid(_ change: Change, leaving status: Status) -> String {
    "\(change.author.name) undid the last step that you were told of. The task is now \(status.rawValue)."
  }

  /// Returns nil for a verdict without a note.
  static func lateReply(_ change: Change, to question: String?, wasUndone: Bool) -> String? {
    guard let text = change.comment else { return nil }
    let subject =
      change.workEvent?.isAnswer == true
      ? "earlier question" + (question.map { " " + $0.quoted } ?? "") : "earlier handoff"
    return "\(change.author.name) replied to the \(subject)\(wasUndone ? ", and then undid that" : ""): \(text)"
  }

  private static func move(_ change: Change, to status: Status) -> String {
    switch change.workEvent {
    case .approve: "approved the handoff, which moved the task to \(status.rawValue)"
    case .sendBack: "sent the work back to \(status.rawValue)"
    default: "moved the task to \(status.rawValue)"
    }
  }
}
