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
  private let task: TaskSummary
  private let turns: [Change]
  /// The turns without those of lost claims.
  private let changes: [Change]

  package init(_ task: TaskRecord) { self.init(task.summary, turns: task.changes.filter(\.isTurn)) }

  /// - Parameter turns: Those of its changes for which `isTurn` holds, in any order.
  package init(_ task: TaskSummary, turns: [Change]) {
    self.task = task
    self.turns = turns.inMergeOrder.inForce
    changes = self.turns.unvoided
  }

  package var hasLostClaims: Bool { changes.count < turns.count }

  /// What a new claim comes after.
  package var latestClaim: UUID? { task.work.claim?.id ?? changes.last { $0.workEvent?.isClaim == true }?.id }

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
    let status = task.status
    let since = changes[(questionOrHandoff.map { $0 + 1 } ?? changes.endIndex)...]
    let fresh = unheard
    var events: [PersonsReply.Event] = fresh.isEmpty ? [] : [.commented]
    // What is still open has had no reply, or one that was undone.
    if task.work.question == nil, !status.isHandoff { events += since.compactMap(Self.event) }
    guard let event = PersonsReply.Event.allCases.last(where: events.contains) else { return nil }
    let said = event == .commented ? fresh : (fresh + since.filter { !$0.author.isAgent }).inMergeOrder
    return PersonsReply(
      event: event, status: status, text: said.compactMap(\.comment).joined(separator: "\n\n").unlessBlank)
  }

  /// The agent that last claimed it, even if that is over.
  package var latestAgent: Agent? { changes.last { $0.workEvent?.isClaim == true }?.workEvent?.agent }

  /// How the agent's latest claim ended against its will: nil if it did not, or if it never had one.
  package func loss(of agent: Agent) -> Conflict? {
    guard
      let own = turns.lastIndex(where: {
        $0.workEvent?.isClaim == true && $0.workEvent?.agent?.isSame(as: agent) == true
      }),
      task.work.claim?.agent.isSame(as: agent) != true
    else { return nil }
    if let holder = task.work.claim?.agent { return .held(by: holder) }
    if turns.voided.contains(turns[own].id) {
      return .lostInSync
    }
    let taking = turns[own...].last { $0.workEvent == .release || $0.workEvent == .queue }
    return taking.flatMap { $0.author.isAgent ? nil : .takenBack(by: $0.author.name) }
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
    return latest ?? changes.lastIndex { $0.id == task.work.claim?.id }
  }

  static func event(of change: Change) -> PersonsReply.Event? {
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

extension Change {
  /// Whether it is part of a conversation. Edits, and an agent's reports and comments, are not, however many they are.
  package var isTurn: Bool {
    if newStatus != nil || (comment != nil && !author.isAgent) { return true }
    guard case .progress(_, _, let heard) = workEvent else { return workEvent != nil }
    return !heard.isEmpty
  }

  /// Whether someone on another machine may be waiting for it: it creates, claims, hands over, asks or replies.
  /// - Parameter task: As it was before.
  package func needsImmediatePush(for task: TaskSummary?) -> Bool {
    if createsTask || touchesNumber || newStatus?.isHandoff == true { return true }
    if case .progress = workEvent { return false }
    guard workEvent == nil else { return true }
    guard !author.isAgent else { return newStatus == .inProgress && task?.work.claim == nil }
    return isTurn && (task?.work.claim != nil || task?.status.isHandoff == true)
  }
}
