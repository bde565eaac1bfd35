import TerminalKit
import TransitDomain

/// How agents and their work look, wherever tasks are listed.
extension Palette {
  /// Returns a badge that says why the task needs the user, or that it is queued. Only the first kind is filled orange.
  package func badge(for task: TaskSummary, at now: Timestamp) -> Line {
    if let need = task.need(at: now) { return Line(" \(need.title) ", attention) }
    return task.work.queue == nil ? Line() : Line("Queued", accent)
  }

  /// Returns the agent that holds the task, its state and for how long. If the line is too wide, the name is cut first.
  /// - Parameter hasNamesake: Whether another session of the same client holds a task too.
  package func holder(of task: TaskSummary, hasNamesake: Bool = false, at now: Timestamp, width: Int) -> Line {
    guard let claim = task.work.claim, let state = task.agentState(at: now) else { return Line() }
    let age = (state == .working ? claim.lastSeen : task.waitingSince).shortAge(at: now)
    let (mark, words): (Line, Line) =
      switch state {
      case .working: (Line("● ", success), Line(age, secondary))
      case .asking: (Line("? ", warning.bold), Line(age, secondary))
      case .waiting: (Line("○ ", secondary), Line(age, secondary))
      case .quiet: (Line("◌ ", warning), Line("quiet " + age, warning))
      case .gone: (Line("✗ ", danger), Line(age == "now" ? "gone" : "gone " + age, danger))
      }
    let tail = Line(hasNamesake ? claim.agent.sessionTag : "", secondary) + Line(" · ", secondary) + words
    let name = Line(claim.agent.shortName.truncated(to: max(3, width - mark.width - tail.width)), text)
    return (mark + name + tail).truncated(to: width)
  }
}
