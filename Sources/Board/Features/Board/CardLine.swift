import TerminalKit
import TransitDomain
import TransitPresentation

/// Draws a card as a single line.
struct CardLine {
  let task: TaskSummary
  let context: Context

  func draw(in area: Rect, state: CardView.State, isMarked: Bool, on canvas: inout Canvas) {
    guard let project = context.project(of: task) else { return }
    let palette = context.palette
    let pointers: [CardView.State: String] = [.resting: "▎", .selected: "▸", .carried: "║"]
    var line =
      isMarked && state == .resting
      ? Line("■", palette.accent.bold)
      : Line(pointers[state] ?? "", state == .resting ? palette.project(project.color) : palette.accent)
    if isMarked, state != .resting { line += Line("■", palette.accent.bold) }
    let number = area.width >= 30 ? task.label : String(task.label.dropFirst(2))
    line += Line(number, palette.idStyle(of: task, isSelected: false)) + Line(" ")
    if !task.status.isTerminal { line += palette.mark(for: task.priority) }
    let style = palette.nameStyle(of: task)
    line += Line(task.name, state == .resting ? style : style.bold)
    let badge = palette.badge(for: task, at: context.now)
    var note = badge.width > 0 ? badge : palette.nearDue(task, context.when)
    // The name gets its width first. If the note does not fit beside it, only the need for the user still shows.
    if line.width + 2 + note.width > area.width {
      note = task.need(at: context.now) == nil ? Line() : Line("◆", palette.warning.bold)
    }
    canvas.grid.draw(line.spread(note, over: area.width), in: area)
    canvas.mark(area.rows(0), as: .card(task.id))
    if state != .resting { canvas.selectionBars.append(area.rows(0)) }
  }
}
