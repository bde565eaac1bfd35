/// How the agent that holds a task is doing. It is derived, so it costs no call and no heartbeat.
package enum AgentState: String, Sendable {
  case working, asking, waiting, quiet, gone
}

/// Why a task needs the person, the most pressing first.
package enum Need: String, CaseIterable, Sendable {
  case question, review, spec, gone, quiet

  /// What the person has to do, or what is wrong.
  package var title: String {
    switch self {
    case .question: "Question"
    case .review: Status.readyForReview.shortTitle
    case .spec: Status.readyForImplementation.shortTitle
    case .gone, .quiet: "Stalled"
    }
  }

  /// Gone and quiet agents stand together.
  fileprivate var rank: Int { Self.allCases.firstIndex(of: self == .quiet ? .gone : self) ?? 0 }
}

extension TaskSummary {
  package func agentState(at now: Timestamp) -> AgentState? {
    guard let claim = work.claim else { return nil }
    if work.question != nil { return .asking }
    if status.isHandoff { return .waiting }
    if claim.agent.hasEnded { return .gone }
    return now - claim.lastSeen >= Work.quietAfter ? .quiet : .working
  }

  package func need(at now: Timestamp) -> Need? {
    if work.question != nil { return .question }
    if status.isHandoff { return status == .readyForReview ? .review : .spec }
    switch agentState(at: now) {
    case .gone: return .gone
    case .quiet: return .quiet
    case .working, .asking, .waiting, nil: return nil
    }
  }

  package func isStalled(at now: Timestamp) -> Bool { [.gone, .quiet].contains(agentState(at: now)) }

  /// Since when it has needed the person, if it does.
  package var waitingSince: Timestamp {
    work.question?.asked ?? (status.isHandoff ? nil : work.claim?.lastSeen) ?? standing.changed
  }

  /// By what is needed, then priority, then the longest wait.
  package static func inInboxOrder(at now: Timestamp) -> (TaskSummary, TaskSummary) -> Bool {
    { left, right in
      let first = (left.need(at: now)?.rank ?? .max, left.priority, left.waitingSince, left.number ?? .max)
      return first < (right.need(at: now)?.rank ?? .max, right.priority, right.waitingSince, right.number ?? .max)
    }
  }

  /// By priority, then due day, then the longest queued.
  package static func inQueueOrder(in zone: Zone) -> (TaskSummary, TaskSummary) -> Bool {
    func key(_ task: TaskSummary) -> (Priority, Int, Timestamp, Int) {
      (task.priority, task.due(in: zone)?.number ?? .max, task.work.queue?.since ?? task.created, task.number ?? .max)
    }
    return { key($0) < key($1) }
  }
}
