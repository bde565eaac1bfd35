/// How the agent that holds a task is doing. It is derived, so it costs no call and no heartbeat.
package enum AgentState: String, Sendable {
  case working, asking, permission, waiting, stopped, quiet, gone
}

/// Why a task needs the user, with the most urgent reason first.
package enum Need: String, CaseIterable, Sendable {
  case permission, question, review, spec
  case pullRequest = "pull-request"
  case overruled
  case givenUp = "released"
  case stopped, gone, quiet, blocked, unmerged
  /// An agent has queued the task, and the runner takes it only once the user has confirmed that.
  case proposed

  /// What the user has to do, or what is wrong.
  package var title: String {
    switch self {
    case .permission: "Permission"
    case .question: "Question"
    case .review: Status.readyForReview.shortTitle
    case .spec: Status.readyForImplementation.shortTitle
    case .pullRequest: "Pull request"
    case .overruled: "Overruled"
    case .givenUp: "Given up"
    case .stopped, .gone, .quiet: "Stalled"
    case .blocked: "Blocked"
    case .unmerged: "Not merged"
    case .proposed: "Proposed"
    }
  }

  package var isStalled: Bool { [.stopped, .gone, .quiet].contains(self) }

  /// Stalled agents sort together.
  fileprivate var rank: Int { Self.allCases.firstIndex(of: isStalled ? .stopped : self) ?? 0 }
}

extension TaskSummary {
  package func agentState(at now: Timestamp) -> AgentState? {
    guard let claim = work.claim else { return nil }
    if claim.needsPermission { return .permission }
    if work.question != nil { return .asking }
    if status.isHandoff { return .waiting }
    if claim.pause?.reason == .limit { return .stopped }
    if claim.agent.hasEnded { return .gone }
    if claim.pause?.reason == .stopped { return .stopped }
    // An agent on another machine may have written since this machine last pulled.
    return min(now, claim.knownUntil ?? now) - claim.lastSeen >= Work.quietAfter ? .quiet : .working
  }

  /// The reasons why the task needs the user, the most urgent first. Only a request for permission, a pull request
  /// and a change that sync overruled can come beside another reason.
  package func needs(at now: Timestamp) -> [Need] {
    var needs = needInLoop(at: now).map { [$0] } ?? []
    if work.claim?.needsPermission == true { needs.append(.permission) }
    if pullRequestNeedsUser { needs.append(.pullRequest) }
    if !work.overruled.isEmpty { needs.append(.overruled) }
    return needs.sorted { $0.rank < $1.rank }
  }

  package func need(at now: Timestamp) -> Need? { needs(at: now).first }

  package func isStalled(at now: Timestamp) -> Bool { stallTitle(at: now) != nil }

  /// What is said of an agent that holds the task and is not working, such as "Stalled: idle".
  package func stallTitle(at now: Timestamp) -> String? {
    switch agentState(at: now) {
    case .stopped: work.claim?.pause?.reason == .limit ? "Stalled: limit" : "Stalled: idle"
    case .gone: "Stalled: exited"
    case .quiet: "Stalled: silent"
    case .working, .asking, .permission, .waiting, nil: nil
    }
  }

  /// The title of a need, with the reason if the agent has stalled or it is about a pull request.
  package func title(of need: Need, at now: Timestamp) -> String {
    guard need == .pullRequest, let pullRequest else {
      return (need.isStalled ? stallTitle(at: now) : nil) ?? need.title
    }
    let reason =
      unseenClosing != nil ? pullRequest.state.rawValue : pullRequestStanding?.needsUser == true ? "stuck" : "comments"
    return pullRequest.label + " " + reason
  }

  /// Since when it has needed the user, if it does.
  package var waitingSince: Timestamp {
    let request = work.question?.asked ?? work.handoff?.since
    let stop = work.givenUp?.date ?? work.overruled.last?.date ?? work.claim?.pause?.since
    return request ?? work.claim?.request?.asked ?? stop ?? work.claim?.lastSeen ?? work.queue?.since
      ?? standing.changed
  }

  /// Puts blocked tasks last, and orders the others by priority, then due day, then the longest queued.
  package static func inQueueOrder(in zone: Zone) -> (TaskSummary, TaskSummary) -> Bool {
    func key(_ task: TaskSummary) -> (Int, Priority, Int, Timestamp, Int) {
      (
        task.isBlocked ? 1 : 0, task.priority, task.due(in: zone)?.number ?? .max,
        task.work.queue?.since ?? task.created, task.number ?? .max
      )
    }
    return { key($0) < key($1) }
  }

  private func needInLoop(at now: Timestamp) -> Need? {
    if work.question != nil { return .question }
    if work.chore != nil || isLeftToPullRequest { return nil }
    if status.isHandoff { return status == .readyForReview ? .review : .spec }
    if work.givenUp != nil { return .givenUp }
    if isUnmerged { return .unmerged }
    if work.claim == nil, isDeadlocked { return .blocked }
    if work.isProposed { return .proposed }
    switch agentState(at: now) {
    case .stopped: return .stopped
    case .gone: return .gone
    case .quiet: return .quiet
    case .working, .asking, .permission, .waiting, nil: return nil
    }
  }
}

extension [TaskSummary] {
  /// The tasks that need the user, by what is needed, then priority, then the longest wait. This is the inbox.
  /// A task of an archived project is never in it.
  package func needingUser(in projects: [UUID: Project], at now: Timestamp) -> [TaskSummary] {
    func key(_ task: TaskSummary) -> (Int, Priority, Timestamp, Int) {
      (task.need(at: now)?.rank ?? .max, task.priority, task.waitingSince, task.number ?? .max)
    }
    return filter { $0.need(at: now) != nil && projects[$0.projectID]?.isArchived == false }.sorted {
      key($0) < key($1)
    }
  }
}
