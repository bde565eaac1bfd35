/// One change to a task, in words, as the detail panel and `transit show` tell it.
package struct TimelineItem: Equatable, Sendable {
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
    return changes.compactMap { change in
      var phrases: [String] = []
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
      if !edited.isEmpty { phrases.append("Changed " + edited.joined(separator: ", ")) }
      guard !phrases.isEmpty || change.comment != nil else { return nil }
      return TimelineItem(
        author: change.author, date: change.date,
        headline: phrases.isEmpty ? "Comment" : phrases.joined(separator: "; "),
        status: status, comment: change.comment)
    }
  }
}
