/// One change to a task, in words, as the detail panel and `transit show` tell it.
package struct TimelineItem: Equatable, Sendable {
  package struct EarlierValue: Equatable, Sendable {
    package let field: String
    package let text: String
  }

  package let author: Author
  package let date: Timestamp
  package let headline: String
  /// The status that the task entered.
  package let status: Status?
  package let comment: String?
  /// The fields that it changed, if it did nothing else.
  package var smallEdits: [String] = []
  /// The description that it replaced.
  package var earlierDescription: String?
  /// The short values that it replaced, such as a name.
  package var earlierValues: [EarlierValue] = []
  package var isOnlyComment: Bool = false
}

extension [TimelineItem] {
  /// The items, with each run of three or more small edits by one author combined into one item.
  package var folded: [TimelineItem] {
    var items: [TimelineItem] = []
    var rest = self[...]
    while let first = rest.first {
      let run = rest.prefix { !$0.smallEdits.isEmpty && $0.author == first.author }
      guard let last = run.last, run.count >= 3 else {
        items.append(rest.removeFirst())
        continue
      }
      let fields = run.flatMap(\.smallEdits).withoutRepeats
      let headline =
        "\(run.count) edits of " + fields.prefix(5).joined(separator: ", ") + (fields.count > 5 ? " and more" : "")
      items.append(
        TimelineItem(
          author: last.author, date: last.date, headline: headline, status: nil, comment: nil, smallEdits: fields))
      rest = rest.dropFirst(run.count)
    }
    return items
  }
}

extension TaskRecord {
  /// The task's changes described in words, oldest first.
  package var timeline: [TimelineItem] {
    let entries = Dictionary(grouping: history, by: \.changeID)
    return changes.inForce.compactMap { change in
      // A claim that comes with a move is told as that move, unless it was overruled.
      let isImplied =
        change.workEvent?.claiming?.isByMove == true && !voided.contains(change.id) && change.newStatus != nil
      let step = change.isStandIn || isImplied ? nil : change.workEvent?.phrase(isVoid: voided.contains(change.id))
      var phrases = step.map { [$0] } ?? []
      if change.workEvent == .release, change.author.isAgent, !voided.contains(change.id) { phrases = ["Gave up"] }
      var edited: [String] = []
      var status: Status?
      var earlierDescription: String?
      var earlierValues: [TimelineItem.EarlierValue] = []
      for entry in entries[change.id] ?? [] {
        switch entry.event {
        case .created: phrases.append("Created")
        case .moved(let from, let to):
          phrases.append("\(from.title) → \(to.title)")
          status = to
        case .numbered(let from?, let to):
          phrases.append("Renumbered from \(TaskSummary.label(for: from)) to \(TaskSummary.label(for: to))")
        case .numbered: break
        case .edited(_, .deleted(let isDeleted)): phrases.append(isDeleted ? "Deleted" : "Restored")
        case .edited(let from, let to):
          edited.append(to.noun)
          if let text = from.shortText { earlierValues.append(.init(field: from.noun, text: text)) }
          if case .description(let text) = from { earlierDescription = text }
        }
      }
      // An agent's steps are frequent, and listing their edits would hide everything else.
      if change.steppingAgent != nil || change.workEvent?.isVerdict == true { edited = [] }
      let isSmall = phrases.isEmpty && change.comment == nil && change.context.code?.approval == nil
      if !edited.isEmpty {
        phrases.append("Changed " + edited.withoutRepeats.joined(separator: ", "))
      }
      if let phrase = change.context.code?.phrase, change.taskFields.isEmpty || change.context.code?.approval != nil {
        phrases = [phrase]
      }
      guard !phrases.isEmpty || change.comment != nil else { return nil }
      return TimelineItem(
        author: change.author, date: change.date,
        headline: phrases.isEmpty ? "Comment" : phrases.joined(separator: "; "),
        status: status, comment: change.comment, smallEdits: isSmall ? edited : [],
        earlierDescription: earlierDescription, earlierValues: earlierValues, isOnlyComment: phrases.isEmpty)
    }
  }
}

extension TaskField {
  fileprivate var shortText: String? {
    switch self {
    case .name(let text): text
    case .type(let type): type.rawValue
    case .metadata(_, let text): text
    case .description, .patch, .project, .created, .standing, .number, .origin, .work, .after, .deleted, .comment,
      .spec, .approved, .stepOf:
      nil
    }
  }
}

extension WorkEvent {
  fileprivate func phrase(isVoid: Bool) -> String? {
    let ending = isVoid ? ", but overruled in sync" : ""
    return switch self {
    case .queueToPlan: "Queued to be planned" + ending
    case .queue, .unqueue, .release, .answer, .approve, .sendBack: pastTense.map { $0 + ending }
    case .claim(let claiming):
      "\(claiming.resumes ? "Taken up again" : "Claimed") by \(claiming.agent.fullName)" + ending
    case .ask: "Asked" + ending
    case .restore: "Undone"
    case .progress, .pause, .handOver, .void: nil
    }
  }
}

extension CodeRecord {
  fileprivate var phrase: String? {
    if let merge { return "Merged into \(merge.base)" + (merge.commit.map { " as " + $0.shortHash } ?? "") }
    if let approval, let pullRequest {
      return "Approved \(approval.version.commit.shortHash) for pull request \(pullRequest.label)"
    }
    if let pullRequest { return "Pull request \(pullRequest.label) was \(pullRequest.state.rawValue)" }
    if let check { return check.hasPassed ? "The check passed" : "The check failed" }
    return mergeState == .unmerged && handed == nil ? "No longer merged" : nil
  }
}

/// One item of one task's timeline, among those of other tasks.
package struct Activity: Equatable, Sendable {
  package let task: TaskSummary
  package let project: Project
  package let item: TimelineItem

  package init(_ item: TimelineItem, of task: TaskSummary, in project: Project) {
    self.item = item
    self.task = task
    self.project = project
  }

  /// The text that a search of the log looks in.
  package var searchableText: FoldedText {
    FoldedText([task.name, item.author.name, item.headline, item.comment ?? ""].joined(separator: "\n"))
  }
}
