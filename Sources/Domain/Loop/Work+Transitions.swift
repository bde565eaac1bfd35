// The state machine of the agent loop. A move has its effect whoever made it.
extension Work {
  /// Follows one change.
  /// - Parameters:
  ///   - previous: The task's status before the change.
  ///   - status: Its status after the change.
  mutating func apply(_ change: Change, previous: Status, status: Status) {
    if !overruled.isEmpty { overruled.removeAll { change.context.dismisses.contains($0.id) } }
    let isHolders = liveClaim.map(change.isMade(under:)) ?? false
    if isHolders { noteSignOfLife(in: change) }
    if previous != status { move(from: previous, to: status, in: change, isHolders: isHolders) }
    if let event = change.workEvent { apply(event, in: change, status: status, isHolders: isHolders) }
    dropWhatConflicts(with: status, in: change)
    code.apply(change, status: status)
  }

  private mutating func noteSignOfLife(in change: Change) {
    if case .returned(let claim) = stage, change.workEvent?.agent != nil { stage = .held(claim) }
    if change.context.passedHandle { updateLiveClaim { $0.hasPassedHandle = true } }
    touch(at: change.date)
    updateLiveClaim { $0.pause = nil }
  }

  private mutating func move(from previous: Status, to status: Status, in change: Change, isHolders: Bool) {
    handoff = nil
    if status.isHandoff { question = nil }
    touch(at: change.date)
    if status.isHandoff { updateLiveClaim { $0.pause = nil } }
    if givenUp != nil { stage = .idle }
    // An agent's move that has no claim of its own, as in imported history, stands for one.
    let isBareMove = change.author.isAgent && change.isPlainMove && !change.context.tellsHolder
    if isBareMove, claim == nil, status == .inProgress || status.isHandoff {
      stage = .held(newClaim(by: Agent(change.author.name), in: change, resumes: isHolders))
    } else if let claim, previous.isHandoff, !status.isHandoff, !isHolders {
      stage = .returned(claim)
    }
  }

  private mutating func apply(_ event: WorkEvent, in change: Change, status: Status, isHolders: Bool) {
    switch event {
    case .queue, .queueToPlan:
      stage = .queued(
        QueueEntry(
          id: change.id, since: change.date, isForPlan: event == .queueToPlan, isByAgent: change.author.isAgent))
      question = nil
    case .unqueue:
      if let queue { stage = queue.previous.map(Stage.returned) ?? .idle }
    case .release:
      release(in: change, status: status)
    case .claim(let claiming):
      // Of two rival claims that sync has not settled, the earlier stands.
      guard isHolders || claim == nil || claim?.id == claiming.previous else { return }
      stage = .held(newClaim(by: claiming.agent, in: change, resumes: claiming.resumes))
    case .pause(_, let pause):
      if isHolders { updateLiveClaim { $0.pause = pause } }
    case .handOver:
      if isHolders { handoff = nil }
    case .progress(_, let activity, _):
      if isHolders, let activity { updateLiveClaim { $0.activity = activity } }
    case .ask(_, let text, let choices):
      guard isHolders || claim == nil else { return }
      question = Question(id: change.id, text: text, choices: choices, asked: dateOfRequest(change))
    case .answer:
      touch(at: change.date)
      question = nil
      lastUnansweredRequest = nil
    case .approve(_, let reserves), .sendBack(_, let reserves):
      stage = .queued(
        QueueEntry(
          id: change.id, since: change.date, previous: liveClaim, isReserved: reserves && liveClaim != nil,
          isForPlan: status == .spec))
      // The steps are built in its place.
      for case .approved(let spec?) in change.taskFields where !spec.steps.isEmpty { stage = .idle }
      question = nil
      lastUnansweredRequest = nil
    case .restore(let work):
      stage = work.stage
      // If the agent has asked something new meanwhile, that question stays open.
      if work.question == nil || question == nil { question = work.question }
      handoff = work.handoff ?? handoff
    case .void: break
    }
  }

  private mutating func release(in change: Change, status: Status) {
    question = nil
    guard queue == nil else { return }
    guard change.author.isAgent else {
      stage = .idle
      return
    }
    guard let claim = liveClaim else { return }
    let givenUp = GivenUp(
      agentName: claim.agent.shortName, reason: change.comment ?? claim.activity, date: change.date)
    stage = status.isHandoff ? .idle : .givenUp(givenUp)
  }

  /// Drops what the status does not allow. Changes that crossed between machines can ask for any combination.
  private mutating func dropWhatConflicts(with status: Status, in change: Change) {
    if status.isTerminal || change.isDeletion {
      stage = .idle
      question = nil
      lastUnansweredRequest = nil
    }
    guard status.isHandoff else {
      handoff = nil
      return
    }
    stage = liveClaim.map(Stage.held) ?? .idle
    if handoff == nil { handoff = Handoff(id: change.id, since: dateOfRequest(change)) }
  }

  private func newClaim(by agent: Agent, in change: Change, resumes: Bool) -> Claim {
    var claim = Claim(change, by: agent, handle: resumes ? liveClaim?.handle : nil)
    claim.hasPassedHandle = change.context.passedHandle || (resumes && liveClaim?.hasPassedHandle == true)
    return claim
  }

  /// Scripts tell one question or handoff from the next by its date, to the second. So one that replaces another within
  /// the same second is dated a second later.
  private mutating func dateOfRequest(_ change: Change) -> Timestamp {
    var date = change.date
    if let last = lastUnansweredRequest {
      let nextSecond = Timestamp(milliseconds: (last.milliseconds / 1000 + 1) * 1000)
      if (0...60_000).contains(nextSecond - date) { date = nextSecond }
    }
    lastUnansweredRequest = date
    return date
  }

  private mutating func touch(at date: Timestamp) {
    updateLiveClaim { $0.lastSeen = $0.lastSeen.advanced(to: date) }
  }
}

extension Claim {
  /// The claim that a change makes. If it records no handle, it gets `handle` or its own id.
  init(_ change: Change, by agent: Agent, handle: String? = nil) {
    self.init(
      id: change.id, handle: change.context.claim ?? handle ?? change.id.shortText, agent: agent, since: change.date,
      lastSeen: change.date, queueEntry: change.workEvent?.claiming?.queueEntry,
      isByHandoff: change.newStatus?.isHandoff == true)
  }
}

extension Change {
  /// Whether the agent of a claim made this change. A change that records no handle goes by name.
  func isMade(under claim: Claim) -> Bool {
    if let handle = context.claim { return handle == claim.handle }
    guard author.isAgent, !context.tellsHolder else { return false }
    return claim.agent.isSame(as: workEvent?.agent ?? Agent(author.name))
  }
}
