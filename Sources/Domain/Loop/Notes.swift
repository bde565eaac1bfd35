// What agents and the user have noted on a task.
extension Conversation {
  /// How many of the agents' own latest notes a new agent is given. It gets all of the user's.
  package static let agentNoteLimit: Int = 8

  /// The comments, verdicts and answers, and how far each earlier agent got, oldest first.
  /// - Parameter remarks: The latest changes that hold an agent's comment or activity.
  package func notes(with remarks: [Change]) -> [String] {
    var notes: [(text: String, isAgents: Bool)] = []
    var branch: String?
    var lastActivity: Int?
    for change in (changes + remarks).inMergeOrder {
      for case .metadata("git.branch", let name) in change.taskFields where !voided.contains(change.id) {
        branch = name
      }
      if change.workEvent?.isClaim == true { lastActivity = nil }
      if case .progress(let agent, let activity?, _) = change.workEvent {
        if let lastActivity { notes.remove(at: lastActivity) }
        lastActivity = notes.count
        notes.append(
          ("\(agent.shortName): Was last at: \(activity)" + (branch.map { " (on branch \($0))" } ?? ""), true))
      }
      if let text = note(in: change) { notes.append((text, change.author.isAgent)) }
    }
    let dropped = notes.indices.filter { notes[$0].isAgents }.dropLast(Self.agentNoteLimit)
    return notes.indices.filter { !dropped.contains($0) }.map { notes[$0].text }
  }

  /// The changes that a new claim records as heard.
  /// - Parameter givesNotes: Whether the agent is given the notes. It always reads the name and description itself.
  package func heardOnClaiming(givesNotes: Bool) -> [UUID] {
    changes.filter { $0.directsAgent && ($0.comment == nil ? $0.editsText : givesNotes) }.map(\.id)
  }

  private func note(in change: Change) -> String? {
    let isReply = change.workEvent?.isReply == true
    if isReply, !counts(change) { return lateReply(change) }
    let lead = isReply ? (change.workEvent?.isAnswer == true ? "Answer" : change.workEvent?.pastTense) : nil
    let parts = [lead, change.comment].compactMap { $0 }
    return parts.isEmpty ? nil : ([Agent(change.author.name).shortName] + parts).joined(separator: ": ")
  }
}

extension TaskRecord {
  /// The note that came with the open handoff, or an agent's later one.
  package var handoffNote: Comment? {
    let standing = changes.filter { !voided.contains($0.id) }
    guard let start = standing.firstIndex(where: { $0.taskFields.contains(.standing(summary.standing)) }) else {
      return nil
    }
    let note = standing[start...].last { $0.comment != nil && ($0.author.isAgent || $0.id == standing[start].id) }
    return comments.first { $0.id == note?.id }
  }
}
