/// One change to a task, in words, as the detail panel and `transit show` tell it.
package struct TimelineItem: Equatable, Sendable {
  package static let commentHeadline: String = "Comment"

  package let author: Author
  package let date: Timestamp
  package let headline: String
  /// The status that the task entered.
  package let status: Status?
  package let comment: String?
}

extension TaskRecord {
  /// Oldest first.
  package var timeline: [TimelineItem] {
    let entries = Dictionary(grouping: history, by: \.changeID)
    let voided = changes.voided
    return changes.compactMap { change in
      var phrases = [change.workEvent?.phrase(isVoid: voided.contains(change.id))].compactMap { $0 }
      var edited: [String] = []
      var status: Status?
      for entry in entries[change.id] ?? [] {
        switch entry.event {
        case .created: phrases.append("Created")
        case .moved(let from, let to):
          phrases.append("\(from.title) → \(to.title)")
          status = to
        case .numbered(let from?, let to):
          phrases.append("Renumbered from \(TaskSummary.label(for: from)) to \(TaskSummary.label(for: to))")
        case .numbered: break
        case .edited(_, let to): edited.append(to.title)
        }
      }
      // Progress comes often, and would crowd out all else.
      if case .progress = change.workEvent { edited = [] }
      if !edited.isEmpty, change.workEvent?.isClaim != true {
        phrases.append("Changed " + edited.joined(separator: ", "))
      }
      guard !phrases.isEmpty || change.comment != nil else { return nil }
      return TimelineItem(
        author: change.author, date: change.date,
        headline: phrases.isEmpty ? TimelineItem.commentHeadline : phrases.joined(separator: "; "),
        status: status, comment: change.comment)
    }
  }
}

extension WorkEvent {
  fileprivate func phrase(isVoid: Bool) -> String? {
    switch self {
    case .queue, .unqueue, .release, .answer, .approve, .sendBack: deed
    case .claim(let agent, _, let resumes):
      "\(resumes ? "Taken up again" : "Claimed") by \(agent.fullName)"
        + (isVoid ? ", and lost to a claim that was published first" : "")
    case .ask: "Asked"
    case .restore: "Undone"
    case .progress, .yield: nil
    }
  }
}
