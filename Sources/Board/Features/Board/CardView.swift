import TerminalKit
import TransitDomain
import TransitPresentation

/// Draws one card. The style of its border shows its state, so it also works without colour.
struct CardView {
  enum State {
    case resting, selected, carried

    fileprivate var border: Grid.Border {
      switch self {
      case .resting: .rounded
      case .selected: .heavy
      case .carried: .double
      }
    }
  }

  private let task: TaskSummary
  private let width: Int
  private let context: Context
  private let mark: Line
  private let nameRows: [String]
  /// The rows below the name: the agent's, and then the type with other short facts.
  private var factRows: [Line] = []

  init(_ task: TaskSummary, width: Int, in context: Context) {
    self.task = task
    self.width = width
    self.context = context
    mark = task.status.isTerminal ? Line() : context.palette.mark(for: task.priority)
    nameRows = (mark.text + task.name).wrapped(to: width - 4, limit: 3)
    factRows = agentRows() + typeRows()
  }

  var height: Int { nameRows.count + factRows.count + 2 }
  private var palette: Palette { context.palette }
  private var isAbandoned: Bool { task.status == .abandoned }

  /// Draws as much of the card as fits in `area`.
  func draw(in area: Rect, state: State, isMarked: Bool, on canvas: inout Canvas) {
    guard let project = context.project(of: task) else { return }
    let frame = area.rows(0, count: height)
    canvas.grid.box(frame, state.border, style: edgeStyle(state, project, isMarked: isMarked))
    canvas.mark(frame, as: .card(task.id))

    // A piece of the border stays at each corner, and between the project and the ID.
    let top = frame.inset(x: 2)
    let label = canvas.grid.drawRight(
      Line(" \(task.label) ", palette.idStyle(of: task, isSelected: state != .resting)), in: top)
    let tick = Line(isMarked ? " ■" : "", palette.accent.bold)
    let room = top.width - label.width - tick.width - 3
    let projectStyle = isAbandoned ? palette.secondary : palette.project(project.color)
    let name = Line(room >= 2 ? " \(project.name.truncated(to: room)) " : "", projectStyle)
    canvas.grid.draw(tick + name, in: top.inset(right: label.width))

    let style = palette.nameStyle(of: task)
    let inside = frame.inset(x: 2, y: 1)
    canvas.grid.draw(
      nameRows.map { Line($0, task.status.isTerminal && state == .resting ? style : style.bold) } + factRows, in: inside
    )
    canvas.grid.draw(mark, in: inside)
  }

  private func edgeStyle(_ state: State, _ project: Project, isMarked: Bool) -> Style {
    if isMarked || state != .resting { return palette.accent }
    return isAbandoned ? palette.faint : palette.quiet(project.color)
  }

  /// Returns the rows that show the agent holding the task, and its question or its last activity. If there is
  /// no agent, they say which tasks this one waits for.
  private func agentRows() -> [Line] {
    let holder = context.holder(of: task, width: width - 4)
    let question = task.work.question?.text.wrapped(to: width - 6, limit: 2).map { Line("  " + $0, palette.text) }
    let activity = task.status.isHandoff ? nil : task.work.claim?.activity
    let doing = activity.map { [Line("  " + $0.truncated(to: width - 6), palette.secondary)] }
    let waiting = task.waitingFor?.wrapped(to: width - 4, limit: 2).map { Line($0, palette.secondary) }
    return holder.width > 0 ? [holder] + (question ?? doing ?? []) : question ?? waiting ?? []
  }

  /// Returns a row with the type at its left and the task's badge at its right, and more rows for what does not fit.
  private func typeRows() -> [Line] {
    let room = width - 4
    let type = isAbandoned ? Line(task.type.shortName, palette.secondary) : palette.badge(for: task.type)
    let badge = palette.badge(for: task, at: context.now)
    var rows = [type]
    func fits(_ fact: Line) -> Bool { (rows.last?.width ?? 0) + 1 + fact.width <= room }
    for fact in [palette.nearDue(task, context.when), palette.checklist(task)] where fact.width > 0 {
      if fits(fact) {
        rows[rows.count - 1] += Line(" ") + fact
      } else {
        rows.append(fact)
      }
    }
    // The count of comments and the labels are the least of the facts, so they never cost a row.
    let extras = (task.commentCount > 0 ? ["✎ \(task.commentCount)"] : []) + task.labels.prefix(4).map { "#" + $0 }
    for extra in extras.map({ Line($0, palette.secondary) })
    where fits(extra + .spaces(badge.width > 0 ? badge.width + 1 : 0)) {
      rows[rows.count - 1] += Line(" ") + extra
    }
    guard badge.width > 0 else { return rows }
    if !fits(badge) { rows.append(Line()) }
    rows[rows.count - 1] = rows[rows.count - 1].padded(to: room - badge.width) + badge
    return rows
  }
}
