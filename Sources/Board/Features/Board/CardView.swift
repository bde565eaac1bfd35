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
  /// Details such as the type and the due day go into the bottom border. Those that do not fit get rows, below the
  /// agent's.
  private var borderFacts: [Line] = []
  private var factRows: [Line] = []

  init(_ task: TaskSummary, width: Int, in context: Context) {
    self.task = task
    self.width = width
    self.context = context
    mark = task.status.isTerminal ? Line() : context.palette.mark(for: task.priority)
    nameRows = (mark.text + task.name).wrapped(to: width - 4, limit: 3)
    factRows = agentRows()
    placeFacts()
  }

  var height: Int { nameRows.count + factRows.count + 2 }

  private var palette: Palette { context.palette }
  private var isAbandoned: Bool { task.status == .abandoned }

  /// Draws as much of the card as fits in `area`.
  func draw(in area: Rect, state: State, isMarked: Bool, on canvas: inout Canvas) {
    guard let project = context.project(of: task) else { return }
    let frame = area.rows(0, count: height)
    let edge = edgeStyle(state, project, isMarked: isMarked)
    canvas.grid.box(frame, state.border, style: edge)
    canvas.mark(frame, as: .card(task.id))

    let tick = Line(isMarked ? " ■" : "", palette.accent.bold)
    let top = frame.inset(x: tick.width + project.name.displayWidth + task.label.count + 9 <= width ? 2 : 1)
    let label = canvas.grid.drawRight(
      Line(" \(task.label) ", palette.idStyle(of: task, in: project, isSelected: state != .resting)), in: top)
    let name = project.name.truncated(to: top.width - tick.width - label.width - 2)
    let projectStyle = isAbandoned ? palette.secondary : palette.project(project.color)
    canvas.grid.draw(tick + Line(" \(name) ", projectStyle), in: top.inset(right: label.width))

    let style = palette.nameStyle(of: task)
    let inside = frame.inset(x: 2, y: 1)
    canvas.grid.draw(nameRows.map { Line($0, state == .resting ? style : style.bold) } + factRows, in: inside)
    canvas.grid.draw(mark, in: inside)

    let badge = palette.badge(for: task, at: context.now)
    let facts = borderFacts.isEmpty ? Line() : Line(" ") + borderFacts.joined(by: Line("  ")) + Line(" ")
    let bottom = frame.lastRow.inset(x: facts.width + badge.width + 4 <= width ? 2 : 1)
    canvas.grid.draw(facts, in: bottom)
    canvas.grid.drawRight(badge, in: bottom)
  }

  private func edgeStyle(_ state: State, _ project: Project, isMarked: Bool) -> Style {
    if isMarked { return palette.accent }
    if isAbandoned { return state == .resting ? palette.faint : palette.secondary }
    return state == .resting ? palette.project(project.color) : palette.project(project.color)
  }

  /// Returns the rows that show the agent holding the task, and its question or its last activity.
  private func agentRows() -> [Line] {
    let holder = context.holder(of: task, width: width - 4)
    let question = task.work.question?.text.wrapped(to: width - 6, limit: 2).map { Line("  " + $0, palette.text) }
    let activity = task.status.isHandoff ? nil : task.work.claim?.activity
    let doing = activity.map { [Line("  " + $0.truncated(to: width - 6), palette.secondary)] }
    return (holder.width > 0 ? [holder] : []) + (question ?? doing ?? [])
  }

  private mutating func placeFacts() {
    let type = isAbandoned ? Line(task.type.shortName, palette.secondary) : palette.badge(for: task.type)
    let comments = Line(task.commentCount > 0 ? "✎ \(task.commentCount)" : "", palette.secondary)
    let firstFactRow = factRows.count
    var room = width - 2 - palette.badge(for: task, at: context.now).width
    for fact in [type, palette.nearDue(task, context.when), palette.checklist(task), comments] where fact.width > 0 {
      if fact.width + 2 <= room {
        borderFacts.append(fact)
        room -= fact.width + 2
      } else if fact == comments, task.work.claim != nil {
        // A card that shows an agent is already tall, so the comment count does not get a row of its own.
        continue
      } else if let last = factRows.dropFirst(firstFactRow).last, last.width + 2 + fact.width <= width - 4 {
        factRows[factRows.count - 1] += Line("  ") + fact
      } else {
        factRows.append(fact)
      }
    }
  }
}
