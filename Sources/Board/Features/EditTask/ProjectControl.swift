import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// Shows a task's project in one row. The up and down keys, or a click, open the list of projects below it.
/// Typing picks the first project that starts that way. If there is none, the text is the name of a new project.
struct ProjectControl: FormControl {
  /// The option that a click on the row itself stands for.
  private static let toggle: Int = -1
  private static let listHeight: Int = 6

  private var projects: [Project]
  /// Its options are the projects, and then the new one if a name has been typed.
  private var picker: Picker
  private var typedName: String = ""
  /// The option that was chosen when the list opened, or nil while the list is closed.
  private var choiceBeforeOpening: Int?

  /// Lists the active projects. An archived project is included only if it is the chosen one.
  init(among all: [Project], chosen: UUID?) {
    projects = all.filter { !$0.isArchived || $0.id == chosen }
    picker = Picker(projects.map(\.name), index: projects.firstIndex { $0.id == chosen } ?? 0)
  }

  var chosen: Project? { projects.dropFirst(picker.index).first }
  var name: String { chosen?.name ?? typedName.trimmed }
  var value: String { chosen?.id.text ?? name }
  var isChoice: Bool { chosen != nil }
  var isList: Bool { true }
  var takesEnter: Bool { isOpen }
  private var isOpen: Bool { choiceBeforeOpening != nil }

  /// Updates the list of projects, and keeps the choice.
  mutating func offer(_ all: [Project]) {
    let fresh = ProjectControl(among: all, chosen: chosen?.id)
    guard fresh.projects != projects, !fresh.projects.isEmpty else { return }
    let typed = chosen == nil ? typedName : ""
    self = fresh
    retype(typed)
  }

  /// Returns the chosen project. If it is new, this creates it, and also returns the directive that records that.
  func resolve(in workspace: Workspace) throws -> (project: Project, directives: [Directive]) {
    if let chosen { return (chosen, []) }
    let made = try workspace.projects.create(ProjectEdit(name: name), by: workspace.actor()).project
    return (made, [.projectWritten(ProjectStep(from: nil, to: made))])
  }

  private mutating func retype(_ text: String) {
    let names = projects.map(\.name)
    let start = text.trimmed.caseFolded
    let match = names.firstIndex { $0.caseFolded == start } ?? names.firstIndex { $0.caseFolded.hasPrefix(start) }
    typedName = text
    picker = start.isEmpty ? Picker(names, index: picker.index) : Picker(names + [text], index: match ?? names.count)
  }

  mutating func type(_ typed: Typed, width: Int) -> Bool {
    switch typed {
    case .paste(let text): retype(typedName + Limits.oneLine(text))
    case .key(.character(let character)): retype(typedName + String(character))
    case .key(.backspace): retype(String(typedName.dropLast()))
    case .key(let key): return move(with: key)
    }
    return true
  }

  private mutating func move(with key: Key) -> Bool {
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
    let arrow = Line(" ▾", look.hasFocus ? palette.accent.bold : palette.secondary)
    canvas.grid.draw(line(at: picker.index, palette).truncated(to: inside.width - arrow.width) + arrow, in: inside)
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
        (pointer + line(at: option, palette)).truncated(to: inside.width), in: inside.rows(row))
      canvas.mark(inside.rows(row), as: .option(option))
      if option == picker.index { canvas.selectionBars.append(inside.rows(row)) }
    }
    canvas.scrollBar(first: window.lowerBound, total: picker.labels.count, in: inside, at: frame.right - 1)
    return frame
  }

  private func line(at index: Int, _ palette: Palette) -> Line {
    guard let project = projects.dropFirst(index).first else {
      return Line("+ ", palette.accent.bold) + Line(typedName, palette.text) + Line("  new project", palette.secondary)
    }
    return Line("● ", palette.project(project.color)) + Line(project.name, palette.text)
  }
}
