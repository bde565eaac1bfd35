// What agents and the person have noted on a task.
extension TaskRecord {
  /// The latest comments, verdicts and answers, and how far each earlier agent got, oldest first.
  package func notes(limit: Int) -> [(author: String, text: String)] {
    var notes: [(author: String, text: String)] = []
    var branch: String?
    var lastActivity: Int?
    for change in changes.inForce.unvoided {
      for case .metadata("git.branch", let name) in change.taskFields { branch = name }
      if change.workEvent?.isClaim == true { lastActivity = nil }
      if case .progress(let agent, let activity?, _) = change.workEvent {
        if let lastActivity { notes.remove(at: lastActivity) }
        lastActivity = notes.count
        notes.append((agent.shortName, "Was last at: " + activity + (branch.map { " (on branch \($0))" } ?? "")))
      }
      let lead = Conversation.event(of: change).flatMap {
        [.approved: "Approved", .sentBack: "Sent back", .answered: "Answer"][$0]
      }
      let text = [lead, change.comment].compactMap { $0 }.joined(separator: ": ")
      if !text.isEmpty { notes.append((Agent(change.author.name).shortName, text)) }
    }
    return notes.suffix(limit)
  }

  /// The note that came with the latest handoff, or an agent's later one.
  package var handoffNote: Comment? {
    let changes = changes.unvoided
    guard let start = changes.firstIndex(where: { $0.taskFields.contains(.standing(summary.standing)) }) else {
      return nil
    }
    let note = changes[start...].last { $0.comment != nil && ($0.author.isAgent || $0.id == changes[start].id) }
    return comments.first { $0.id == note?.id }
  }
}
