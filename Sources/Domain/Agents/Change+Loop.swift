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

  /// The changes that an agent was told about when it made this one.
  var heard: [UUID] {
    guard case .progress(_, _, let heard) = workEvent else { return context.heard }
    return heard
  }

  var isByUser: Bool { !author.isAgent && author != .transit && author != .repair }

  /// Whether it edits the name or the description of an existing task.
  var editsText: Bool { !createsTask && !context.isRestatement && (sets(.name) || sets(.description)) }

  /// Whether it is part of the conversation between the user and the agents.
  ///
  /// An agent's own reports, comments and edits are not, nor are edits of metadata. So however many of those a task
  /// has, an agent's call does not read them.
  package var isTurn: Bool {
    if newStatus != nil || context.tellsHolder || context.handsOverAgain { return true }
    if author.isAgent, context.code?.place != nil { return true }
    if !author.isAgent, comment != nil || editsText { return true }
    guard case .progress = workEvent else { return workEvent != nil }
    return !heard.isEmpty
  }

  /// Whether it says what an agent is doing.
  package var reportsActivity: Bool {
    guard case .progress(_, let activity, _) = workEvent else { return false }
    return activity != nil
  }

  /// Whether it is a progress report and nothing else. No timeline shows such a change.
  package var isOnlyProgress: Bool {
    guard case .progress = workEvent else { return false }
    return comment == nil && taskFields.count == 1
  }

  /// Whether someone on another machine may be waiting for it: it creates, claims, hands over, asks, stops or replies.
  /// - Parameter task: The task as it was before the change.
  package func needsImmediatePush(for task: TaskSummary?) -> Bool {
    if createsTask || touchesNumber || newStatus?.isHandoff == true || context.handsOverAgain { return true }
    if context.code?.mergeState != nil || context.pause != nil { return true }
    if case .progress = workEvent { return false }
    guard workEvent == nil else { return true }
    guard !author.isAgent else { return newStatus == .inProgress && task?.work.claim == nil }
    return isTurn && task?.work.isEmpty == false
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

  /// The ids of the yields among one task's changes, and of the changes that those name.
  package var yielded: Set<UUID> {
    var ids: Set<UUID> = []
    for change in self {
      if case .yield(let named) = change.workEvent { ids.formUnion(named + [change.id]) }
    }
    return ids
  }
}
