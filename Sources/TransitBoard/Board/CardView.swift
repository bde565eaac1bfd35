import TerminalKit
import TransitCore
import TransitPresentation

/// One card. Its state shows in the weight of its border, so it needs no colour.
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

  private static let handoff: String = " Handoff "

  let task: TaskSummary
  let width: Int
  private let nameRows: [String]

  init(_ task: TaskSummary, width: Int) {
    self.task = task
    self.width = width
    nameRows = task.name.wrapped(to: width - 4, limit: 3)
  }

  var height: Int { nameRows.count + 2 + (needsBadgeRow ? 1 : 0) }

  private var comments: String { task.commentCount > 0 ? " ✎ \(task.commentCount) " : "" }
  private var extrasWidth: Int { comments.displayWidth + (task.status.isHandoff ? Self.handoff.count : 0) }

  /// Whether the comment count and the badge are too wide to share the bottom border with the type.
  private var needsBadgeRow: Bool { extrasWidth > 0 && task.type.rawValue.count + 2 + extrasWidth > width - 2 }

  /// Draws as much of the card as fits in `area`.
  func draw(in area: Rect, project: Project, state: State, on canvas: inout Canvas) {
    let palette = canvas.palette
    let isAbandoned = task.status == .abandoned
    let frame = area.rows(0, count: height)
    let greyEdge = state == .resting ? palette.faint : palette.secondary
    canvas.grid.box(frame, state.border, style: isAbandoned ? greyEdge : palette.project(project.color))
    canvas.mark(frame, as: .card(task.id))

    let top = frame.inset(x: project.name.displayWidth + task.label.count + 9 <= width ? 2 : 1)
    let label = canvas.grid.drawRight(Line(" \(task.label) ", labelStyle(state, project, palette)), in: top)
    canvas.grid.draw(
      Line(" \(project.name.truncated(to: top.width - label.width - 2)) ", palette.secondary),
      in: top.inset(right: label.width))

    let style = isAbandoned ? palette.secondary.adding(.struck) : palette.text
    let inside = frame.inset(x: 2, y: 1)
    canvas.grid.draw(nameRows.map { Line($0, state == .resting ? style : style.bold) }, in: inside)

    let bottomWidth = task.type.rawValue.count + 6 + (needsBadgeRow ? 0 : extrasWidth)
    let bottom = frame.lastRow.inset(x: bottomWidth <= width ? 2 : 1)
    canvas.grid.draw(
      Line(" \(task.type.rawValue) ", isAbandoned ? palette.secondary : palette.type(task.type)), in: bottom)
    let extras =
      Line(comments, palette.secondary) + Line(task.status.isHandoff ? Self.handoff : "", palette.handoffBadge)

    let badgeRow = inside.rows(nameRows.count).inset(right: task.status.isHandoff ? 0 : -1)
    canvas.grid.drawRight(extras, in: needsBadgeRow ? badgeRow : bottom)
  }

  private func labelStyle(_ state: State, _ project: Project, _ palette: Palette) -> Style {
    guard task.number != nil else { return palette.secondary.adding(state == .resting ? .dim : [.dim, .reverse]) }
    guard state == .resting else { return palette.badge(project.color.rgb) }
    return task.status == .abandoned ? palette.secondary : palette.text
  }
}
