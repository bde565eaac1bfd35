import TerminalKit
import TransitDomain

/// How agents and their work look, wherever tasks are listed.
extension Palette {
  /// Returns a badge that says why the task needs the user, what Transit is doing with it, what its pull request waits
  /// for, or that it is queued. Only the first kind is filled orange.
  package func badge(for task: TaskSummary, at now: Timestamp) -> Line {
    if let need = task.need(at: now) { return Line(" \(task.title(of: need, at: now)) ", attention) }
    if let chore = task.work.chore { return Line(chore.title, secondary) }
    if let words = task.pullRequestBadge(at: now) {
      return Line(words, task.work.news?.isOld(at: now) == false ? accent : warning)
    }
    return task.work.queue == nil ? Line() : Line("Queued", accent)
  }

  /// Returns the agent that holds the task, a mark for its state, and for how long. If the line is too wide, the name is cut first.
  /// - Parameter sharesName: Whether another session of the same client holds a task too.
  package func holder(of task: TaskSummary, sharesName: Bool = false, at now: Timestamp, width: Int) -> Line {
    guard let claim = task.work.claim, let state = task.agentState(at: now) else { return Line() }
    let mark = mark(for: state)
    let words = Line(age(of: task, at: now), task.isStalled(at: now) ? warning : secondary)
    let tail = Line(sharesName ? claim.agent.sessionTag : "", secondary) + Line(" · ", secondary) + words
    let name = Line(claim.agent.shortName.truncated(to: max(3, width - mark.width - tail.width)), text)
    return (mark + name + tail).truncated(to: width)
  }

  /// Returns the state of the task's agent in words, and for how long it has been in it.
  package func state(of task: TaskSummary, at now: Timestamp) -> Line {
    task.agentState(at: now).map { mark(for: $0) + words(for: $0, of: task, at: now) } ?? Line()
  }

  private func mark(for state: AgentState) -> Line {
    switch state {
    case .working: Line("● ", success)
    case .asking, .permission: Line("? ", warning.bold)
    case .waiting: Line("○ ", secondary)
    case .stopped, .quiet: Line("◌ ", warning)
    case .gone: Line("✗ ", danger)
    }
  }

  private func words(for state: AgentState, of task: TaskSummary, at now: Timestamp) -> Line {
    let age = age(of: task, at: now)
    let style = state == .gone ? danger : state == .working || state == .waiting ? secondary : warning
    return Line(
      (task.work.chore?.rawValue ?? task.stallTitle(at: now) ?? state.rawValue) + (age == "now" ? "" : " " + age), style
    )
  }

  private func age(of task: TaskSummary, at now: Timestamp) -> String {
    let lastSeen = task.agentState(at: now) == .working ? task.work.claim?.lastSeen : nil
    return (lastSeen ?? task.waitingSince).shortAge(at: now)
  }
}
