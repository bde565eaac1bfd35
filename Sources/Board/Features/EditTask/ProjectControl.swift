import TerminalKit
import TransitDomain
import TransitPresentation

/// Lists the projects that a task can be put in.
struct ProjectControl: FormControl {
  private var projects: [Project]
  private var picker: Picker

  /// Lists the active projects. An archived project is included only if it is the chosen one.
  init(among all: [Project], chosen: UUID?) {
    projects = all.filter { !$0.isArchived || $0.id == chosen }
    picker = Picker(projects.map(\.name), index: projects.firstIndex { $0.id == chosen } ?? 0)
  }

  var chosen: Project? { projects.dropFirst(picker.index).first }
  var value: String { chosen?.id.text ?? "" }
  var isChoice: Bool { true }

  /// Updates the list of projects, and keeps the choice.
  mutating func offer(_ all: [Project]) {
    let fresh = ProjectControl(among: all, chosen: chosen?.id)
    if fresh.projects != projects, !fresh.projects.isEmpty { self = fresh }
  }

  func height(on screen: Rect) -> Int {
    if screen.height >= 30 { return min(projects.count, 5) }
    return min(projects.count, screen.height >= 18 ? 3 : 1)
  }

  mutating func type(_ typed: Typed, width: Int) -> Bool {
    guard case .key(let key) = typed else { return false }
    return picker.handle(key)
  }

  mutating func choose(_ option: Int) { picker.select(option) }

  func draw(in area: Rect, look: ControlLook, on canvas: inout Canvas) {
    let palette = canvas.palette
    let inside = look.drawRail(in: area, on: &canvas)
    let window = picker.window(of: inside.height)
    for (row, option) in window.enumerated() {
      let project = projects[option]
      let isChosen = option == picker.index
      var line = Line(isChosen ? "▸ " : "  ", palette.accent.bold) + Line("● ", palette.project(project.color))
      line += Line(project.name, isChosen ? palette.text.bold : palette.secondary)
      var more = row == 0 && option > 0 ? "↑" : ""
      if option == window.upperBound - 1, option < projects.count - 1 { more += "↓" }
      canvas.grid.draw(line.spread(Line(more, palette.secondary), over: inside.width), in: inside.rows(row))
      canvas.mark(inside.rows(row), as: .option(option))
    }
  }
}
