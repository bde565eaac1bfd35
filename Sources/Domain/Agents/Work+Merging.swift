// What each change does to the work. A move has its effect whoever made it, since Transit 1.0 knows nothing of claims.
extension Work {
  /// - Parameters:
  ///   - previous: The task's status before the change.
  ///   - status: Its status after it.
  mutating func apply(_ change: Change, previous: Status, status: Status) {
    if previous != status { move(to: status, in: change) }
    if let event = change.workEvent {
      apply(event, in: change, status: status)
    } else if change.author.isAgent, change.author.name == claim?.agent.name {
      touch(at: change.date)
    }
    // Changes that crossed between machines may ask for more than the status allows.
    if status.isTerminal { self = Work() }
    if status.isHandoff { queue = nil }
  }

  private mutating func move(to status: Status, in change: Change) {
    if status.isHandoff { question = nil }
    touch(at: change.date)
    let isAgentsOwn = change.author.isAgent && change.workEvent == nil && (status == .inProgress || status.isHandoff)
    if isAgentsOwn, claim == nil { take(by: Agent(change.author.name), in: change) }
  }

  private mutating func apply(_ event: WorkEvent, in change: Change, status: Status) {
    let isHolders = event.agent.map { claim?.agent.isSame(as: $0) ?? true } ?? false
    switch event {
    case .queue:
      self = Work()
      queue = QueueEntry(since: change.date)
    case .unqueue: queue = nil
    case .release:
      claim = nil
      question = nil
    case .claim(let agent, let after, _):
      // Where no yield has settled two rivals, the earlier stands.
      if isHolders || claim?.id == after { take(by: agent, in: change) }
    case .progress(_, let activity, _):
      guard isHolders else { return }
      touch(at: change.date)
      if let activity { claim?.activity = activity }
    case .ask(_, let text, let choices):
      guard isHolders else { return }
      touch(at: change.date)
      question = Question(text: text, choices: choices, asked: change.date)
    case .answer:
      touch(at: change.date)
      question = nil
    case .approve(let reserves), .sendBack(let reserves):
      let agent = reserves ? claim?.agent : nil
      self = Work()
      queue = QueueEntry(since: change.date, reservedFor: agent, isRevision: status == .spec)
    case .restore(let work): self = work
    case .yield: break
    }
  }

  private mutating func take(by agent: Agent, in change: Change) {
    queue = nil
    claim = Claim(id: change.id, agent: agent, since: change.date, lastSeen: change.date)
  }

  private mutating func touch(at date: Timestamp) {
    if let seen = claim?.lastSeen { claim?.lastSeen = seen.advanced(to: date) }
  }
}
