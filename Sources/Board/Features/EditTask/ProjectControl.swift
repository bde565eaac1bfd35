import TerminalKit
import TransitDomain
import TransitPresentation

/// Shows a task's project in one row. The up and down keys, or a click, open the list of projects below it.
struct ProjectControl: FormControl {
  /// The option that a click on the row itself stands for.
  private static let toggle: Int = -1
  private static let listHeight: Int = 6

  private var projects: [Project]
  private var picker: Picker
  /// The option that was chosen when the list opened, or nil while the list is closed.
  private var choiceBeforeOpening: Int?

  /// Lists the active projects. An archived project is included only if it is the chosen one.
  init(among all: [Project], chosen: UUID?) {
    projects = all.filter { !$0.isArchived || $0.id == chosen }
    picker = Picker(projects.map(\.name), index: projects.firstIndex { $0.id == chosen } ?? 0)
  }

  var chosen: Project? { projects.dropFirst(picker.index).first }
  var value: String { chosen?.id.text ?? "" }
  var isChoice: Bool { true }
  var isList: Bool { true }
  var takesEnter: Bool { isOpen }
  private var isOpen: Bool { choiceBeforeOpening != nil }

  /// Updates the list of projects, and keeps the choice.
  mutating func offer(_ all: [Project]) {
    let fresh = ProjectControl(among: all, chosen: chosen?.id)
    if fresh.projects != projects, !fresh.projects.isEmpty { self = fresh }
  }

  mutating func type(_ typed: Typed, width: Int) -> Bool {
    guard case .key(let key) = typed else { return false }
    if let earlier = choiceBeforeOpening, [.enter, .escape, .tab, .backTab].contains(key) {
      if key == .escape { picker.select(earlier) }
      choiceBeforeOpening = nil
      return key == .enter || key == .escape
    }
    if !isOpen, key == .up || key == .down { choiceBeforeOpening = picker.index }
    return picker.receive(key)
  }

  mutating func choose(_ option: Int) {
    if option != Self.toggle { picker.select(option) }
    choiceBeforeOpening = isOpen ? nil : picker.index
  }

  func draw(in area: Rect, look: ControlLook, on canvas: inout Canvas) {
    let palette = canvas.palette
    let inside = look.drawRail(in: area, on: &canvas)
    guard let chosen else { return }
    let arrow = Line(" ▾", look.hasFocus ? palette.accent.bold : palette.secondary)
    canvas.grid.draw(line(for: chosen, palette).truncated(to: inside.width - arrow.width) + arrow, in: inside)
    canvas.mark(inside, as: .option(Self.toggle))
  }

  func drawDropdown(below area: Rect, on canvas: inout Canvas) -> Rect? {
    guard isOpen else { return nil }
    let palette = canvas.palette
    // The list leaves room for its own border and for the footer.
    let room = canvas.grid.bounds.bottom - area.bottom - 3
    let window = picker.window(of: max(1, min(Self.listHeight, room)))
    let frame = Rect(x: area.x, y: area.bottom, width: area.width, height: window.count + 2)
    canvas.grid.fill(frame, style: palette.surface)
    canvas.grid.box(frame, .rounded, style: palette.accent)
    canvas.mark(frame, as: .option(Self.toggle))
    let inside = frame.inset(x: 1, y: 1)
    for (row, option) in window.enumerated() {
      let pointer = Line(option == picker.index ? "▸ " : "  ", palette.accent.bold)
      canvas.grid.draw(
        (pointer + line(for: projects[option], palette)).truncated(to: inside.width), in: inside.rows(row))
      canvas.mark(inside.rows(row), as: .option(option))
      if option == picker.index { canvas.selectionBars.append(inside.rows(row)) }
    }
    canvas.scrollBar(first: window.lowerBound, total: projects.count, in: inside, at: frame.right - 1)
    return frame
  }

  private func line(for project: Project, _ palette: Palette) -> Line {
    Line("● ", palette.project(project.color)) + Line(project.name, palette.text)
  }
}
