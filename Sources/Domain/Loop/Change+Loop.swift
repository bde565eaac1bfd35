// What a change means to the agent loop.
extension Change {
  package var workEvent: WorkEvent? {
    for case .work(let event) in taskFields { return event }
    return nil
  }

  /// The status that it gives its task.
  package var newStatus: Status? {
    for case .standing(let standing) in taskFields { return standing.status }
    return nil
  }

  /// The question or handoff that it replies to.
  package var repliesTo: UUID? {
    switch workEvent {
    case .answer(let request), .approve(let request, _), .sendBack(let request, _): request
    default: nil
    }
  }

  /// Whether it hands work over to the user.
  package var isHandoff: Bool { newStatus?.isHandoff == true || workEvent == .handOver }

  /// The agent that takes a step of the loop with it. A move under a claim is such a step.
  package var steppingAgent: Agent? {
    workEvent?.agent ?? (context.claim != nil && newStatus != nil && workEvent == nil ? Agent(author.name) : nil)
  }

  /// Whether it is a move outside the loop: it has no event, and is made under no claim.
  var isPlainMove: Bool { newStatus != nil && workEvent == nil && context.claim == nil }

  /// The changes that an agent was told about when it made this one.
  var heard: [UUID] {
    guard case .progress(_, _, let heard) = workEvent else { return workEvent?.claiming?.heard ?? [] }
    return heard
  }

  /// Whether agents take its words as instructions. Those are the user's, and Transit's when it sends work back.
  var directsAgent: Bool { author.role == .user || (author.role == .transit && workEvent?.isVerdict == true) }

  /// Whether it edits the name or the description of an existing task.
  var editsText: Bool { !createsTask && (sets(.name) || sets(.description)) }

  /// Whether it is part of the conversation between the user and the agents.
  ///
  /// An agent's own reports, comments and edits are not, nor are edits of metadata. So however many of those a task
  /// has, an agent's call does not read them.
  package var isConversation: Bool {
    if newStatus != nil || context.tellsHolder || sets(.deleted) || sets(.comment) { return true }
    if author.isAgent, context.code?.place != nil { return true }
    if !author.isAgent, comment != nil || editsText { return true }
    return workEvent?.isReport == false || !heard.isEmpty
  }

  package var isDeletion: Bool { taskFields.contains(.deleted(true)) }

  /// Whether it says what an agent is doing.
  package var reportsActivity: Bool {
    guard case .progress(_, let activity, _) = workEvent else { return false }
    return activity != nil
  }

  /// Whether it writes or edits a comment, or says what an agent is doing.
  package var isRemark: Bool { comment != nil || reportsActivity || sets(.comment) }

  /// Whether it is a progress report and nothing else. No timeline shows such a change.
  package var isOnlyProgress: Bool { workEvent?.isReport == true && comment == nil && taskFields.count == 1 }

  /// Whether someone on another machine may be waiting for it: it creates, claims, hands over, asks, stops or replies.
  /// - Parameter task: The task as it was before the change.
  package func needsImmediatePush(for task: TaskSummary?) -> Bool {
    if createsTask || touchesNumber || isHandoff || context.code?.mergeState != nil { return true }
    if case .progress = workEvent { return false }
    guard workEvent == nil else { return true }
    guard !author.isAgent else { return newStatus == .inProgress && task?.work.claim == nil }
    return isConversation && task?.work.isEmpty == false
  }
}

extension [Change] {
  /// The ids of those among one task's changes, in merge order, that were undone and not redone.
  package var undone: Set<UUID> {
    var ids: Set<UUID> = []
    // A redo undoes an undo, so the latest comes first.
    for change in reversed() where !ids.contains(change.id) { ids.formUnion(change.context.undoes) }
    return ids
  }

  /// The ids of the changes that sync has voided among one task's, and of the changes that say so.
  package var voidedBySync: Set<UUID> {
    var ids: Set<UUID> = []
    for change in self {
      if case .void(let named) = change.workEvent { ids.formUnion(named + [change.id]) }
    }
    return ids
  }
}
