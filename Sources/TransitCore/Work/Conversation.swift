/// What the person did about a question or a handoff.
package struct PersonsReply: Equatable, Sendable {
  /// The last that applies is the one to tell of.
  package enum Event: String, CaseIterable, Sendable {
    case timeout, commented, moved, answered
    case sentBack = "sent-back"
    case approved
  }

  package let event: Event
  package let status: Status
  /// All that the person has written since, oldest first.
  package let text: String?

  package static func timeout(at status: Status) -> PersonsReply {
    PersonsReply(event: .timeout, status: status, text: nil)
  }
}

/// A task's changes, read as what the person and its agents have told each other.
package struct Conversation {
  private let task: TaskRecord
  /// Without those of lost claims.
  private let changes: [Change]

  package init(_ task: TaskRecord) {
    self.task = task
    let voided = task.changes.voided
    changes = task.changes.filter { !voided.contains($0.id) }
  }

  /// What a new claim comes after.
  package var latestClaim: UUID? { task.summary.work.claim?.id ?? changes.last { $0.workEvent?.isClaim == true }?.id }

  /// What the person has written since the latest claim, and no agent has been told.
  package var unheard: [Change] {
    var heard: Set<UUID> = []
    for case .progress(_, _, let ids) in changes.compactMap(\.workEvent) { heard.formUnion(ids) }
    guard let start = changes.lastIndex(where: { $0.id == latestClaim }) ?? questionOrHandoff else { return [] }
    return changes[(start + 1)...].filter { $0.comment != nil && !$0.author.isAgent && !heard.contains($0.id) }
  }

  /// Nil while the person has done nothing since the agent's question or handoff. A verdict, an answer or a move is told
  /// again and again. A mere comment is told once, or no wait would ever get past it.
  package var reply: PersonsReply? {
    let status = task.summary.status
    let since = changes[(questionOrHandoff.map { $0 + 1 } ?? changes.endIndex)...]
    let fresh = unheard
    var events: [PersonsReply.Event] = fresh.isEmpty ? [] : [.commented]
    // What is still open has had no reply, or one that was undone.
    if task.summary.work.question == nil, !status.isHandoff { events += since.compactMap(Self.event) }
    guard let event = PersonsReply.Event.allCases.last(where: events.contains) else { return nil }
    let said = event == .commented ? fresh : (fresh + since.filter { !$0.author.isAgent }).inMergeOrder
    return PersonsReply(
      event: event, status: status, text: said.compactMap(\.comment).joined(separator: "\n\n").unlessBlank)
  }

  /// The latest comments, verdicts and answers, and how far each earlier agent got, oldest first.
  package func notes(limit: Int) -> [(author: String, text: String)] {
    var notes: [(author: String, text: String)] = []
    var branch: String?
    var lastActivity: Int?
    for change in changes {
      for case .metadata("git.branch", let name) in change.taskFields { branch = name }
      if change.workEvent?.isClaim == true { lastActivity = nil }
      if case .progress(let agent, let activity?, _) = change.workEvent {
        if let lastActivity { notes.remove(at: lastActivity) }
        lastActivity = notes.count
        notes.append((agent.shortName, "Was last at: " + activity + (branch.map { " (on branch \($0))" } ?? "")))
      }
      let lead = Self.event(of: change).flatMap {
        [.approved: "Approved", .sentBack: "Sent back", .answered: "Answer"][$0]
      }
      let text = [lead, change.comment].compactMap { $0 }.joined(separator: ": ")
      if !text.isEmpty { notes.append((Agent(change.author.name).shortName, text)) }
    }
    return notes.suffix(limit)
  }

  /// The note that came with the latest handoff, or an agent's later one.
  package var handoffNote: Comment? {
    guard let start = changes.firstIndex(where: { $0.taskFields.contains(.standing(task.summary.standing)) }) else {
      return nil
    }
    let note = changes[start...].last { $0.comment != nil && ($0.author.isAgent || $0.id == changes[start].id) }
    return task.comments.first { $0.id == note?.id }
  }

  /// The agent that last claimed it, even if that is over.
  package var latestAgent: Agent? { changes.last { $0.workEvent?.isClaim == true }?.workEvent?.agent }

  /// How the agent's latest claim ended against its will: nil if it did not, or if it never had one.
  package func loss(of agent: Agent) -> String? {
    guard
      let own = task.changes.lastIndex(where: {
        $0.workEvent?.isClaim == true && $0.workEvent?.agent?.isSame(as: agent) == true
      }),
      task.summary.work.claim?.agent.isSame(as: agent) != true
    else { return nil }
    let label = task.summary.fullLabel
    if let holder = task.summary.work.claim?.agent { return "\(label) is now held by \(holder.fullName)." }
    if task.changes.voided.contains(task.changes[own].id) {
      return "Another agent's claim of \(label) was published first."
    }
    let taking = task.changes[own...].last { $0.workEvent == .release || $0.workEvent == .queue }
    return taking.flatMap { $0.author.isAgent ? nil : "\($0.author.name) has taken \(label) back." }
  }

  /// Where the agent last turned to the person, or else started. An undo that brings a handoff back counts too, which
  /// leaves the undone verdict behind.
  private var questionOrHandoff: Int? {
    let latest = changes.lastIndex { change in
      switch change.workEvent {
      case .ask, .claim(_, _, resumes: false): true
      default: change.newStatus?.isHandoff == true
      }
    }
    return latest ?? changes.lastIndex { $0.id == task.summary.work.claim?.id }
  }

  private static func event(of change: Change) -> PersonsReply.Event? {
    switch change.workEvent {
    case .approve: .approved
    case .sendBack: .sentBack
    case .answer: .answered
    case .release, .queue: .moved
    case nil: change.newStatus == nil ? nil : .moved
    case .unqueue, .claim, .progress, .ask, .yield, .restore: nil
    }
  }
}
