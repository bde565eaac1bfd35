import TerminalKit
import TransitCore

/// One card. Its state shows in the weight of its border, so it needs no colour.
struct CardView {
  enum State { case resting, selected, carried }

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
    let edge = isAbandoned ? (state == .resting ? palette.faint : palette.secondary) : palette.project(project.color)
    canvas.grid.box(frame, state == .resting ? .rounded : state == .selected ? .heavy : .double, style: edge)
    canvas.mark(frame, as: .card(task.id))

    let labelStyle =
      task.number == nil ? palette.secondary.adding(.dim) : isAbandoned ? palette.secondary : palette.text
    let top = frame.inset(x: project.name.displayWidth + task.label.count + 9 <= width ? 2 : 1)
    let marked =
      state == .resting
      ? labelStyle : task.number == nil ? labelStyle.adding(.reverse) : palette.badge(project.color.rgb)
    let label = canvas.grid.drawRight(Line(" \(task.label) ", marked), in: top)
    canvas.grid.draw(
      Line(" \(project.name.truncated(to: top.width - label.width - 2)) ", palette.secondary),
      in: top.inset(right: label.width))

    let style = isAbandoned ? palette.secondary.adding(.struck) : palette.text
    let inside = frame.inset(x: 2, y: 1)
    canvas.grid.draw(nameRows.map { Line($0, state == .resting ? style : style.bold) }, in: inside)

    let bottom = frame.lastRow.inset(
      x: task.type.rawValue.count + 6 + (needsBadgeRow ? 0 : extrasWidth) <= width ? 2 : 1)
    canvas.grid.draw(
      Line(" \(task.type.rawValue) ", isAbandoned ? palette.secondary : palette.type(task.type)), in: bottom)
    let extras =
      Line(comments, palette.secondary) + Line(task.status.isHandoff ? Self.handoff : "", palette.handoffBadge)

    canvas.grid.drawRight(
      extras, in: needsBadgeRow ? inside.rows(nameRows.count).inset(right: task.status.isHandoff ? 0 : -1) : bottom)
  }
}
