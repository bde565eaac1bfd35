import TerminalKit
import TransitDomain
import TransitPresentation

/// Lays out the rows of the Agents screen. A narrow screen drops the project, then the activity, and then the agent.
struct AgentColumns {
  private static let stateWidth: Int = 23

  private let width: Int
  private let context: Context
  private let labelWidth: Int
  private let nameWidth: Int
  private let agentWidth: Int
  private let projectWidth: Int

  private var palette: Palette { context.palette }

  init(tasks: [TaskSummary], width: Int, context: Context) {
    self.width = width
    self.context = context
    let names = tasks.compactMap { Self.agentName(of: $0, in: context)?.displayWidth }
    labelWidth = (tasks.map(\.label.displayWidth).max() ?? 0) + 2
    agentWidth = width >= 60 && !names.isEmpty ? min(width / 6, names.max() ?? 0) + 2 : 0
    projectWidth = width >= 110 ? 14 : 0
    let rest = width - Self.stateWidth - agentWidth - labelWidth - projectWidth
    nameWidth = rest >= 40 ? min(rest * 9 / 20, (tasks.map(\.name.displayWidth).max() ?? 0) + 4) : rest
  }

  func line(forHeld task: TaskSummary) -> Line {
    let claim = task.work.claim
    let request = claim?.request.map { "Wants to use \($0.tool)" }
    let activity = request ?? task.work.question?.text ?? claim?.pause?.summary ?? claim?.activity
    let agent = cell(Line(Self.agentName(of: task, in: context) ?? "", palette.text), agentWidth)
    return line(lead: cell(palette.state(of: task, at: context.now), Self.stateWidth) + agent, task, note: activity)
  }

  func line(forQueued task: TaskSummary, at index: Int) -> Line {
    let age = task.work.queue?.since.shortAge(at: context.now) ?? ""
    let word = task.work.isProposed ? "proposed" : task.isBlocked ? "blocked" : "queued"
    let place =
      Line((task.isBlocked || task.work.isProposed ? "" : "\(index + 1)").padded(to: 4), palette.accent)
      + Line(age == "now" ? word : word + " " + age, palette.secondary)
    let note = task.waitingFor ?? task.work.reservation(at: context.now).map { "Kept for \($0.claim.agent.shortName)" }
    return line(lead: cell(place, Self.stateWidth + agentWidth), task, note: note)
  }

  private func line(lead: Line, _ task: TaskSummary, note: String?) -> Line {
    let project = context.project(of: task)
    let tint = projectWidth == 0 ? project.map { palette.project($0.color) } : nil
    var line = lead + cell(Line(task.label, tint ?? palette.secondary), labelWidth)
    line += cell(project.map(palette.label) ?? Line(), projectWidth)
    line += cell(palette.mark(for: task.priority) + Line(task.name, palette.text), nameWidth)
    return line.width < width ? (line + Line(note?.lines.first ?? "", palette.secondary)).truncated(to: width) : line
  }

  private func cell(_ line: Line, _ width: Int) -> Line {
    width > 0 ? line.truncated(to: width - 2).padded(to: width) : Line()
  }

  /// The agent's name, with its machine if that is another one.
  private static func agentName(of task: TaskSummary, in context: Context) -> String? {
    task.work.claim.map { $0.knownUntil == nil ? $0.agent.shortName : $0.agent.fullName }
  }
}
