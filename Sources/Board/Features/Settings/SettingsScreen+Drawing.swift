import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

extension SettingsScreen {
  private static let labelWidth: Int = 9

  func draw(on canvas: inout Canvas, in context: Context) {
    let palette = context.palette
    let area = canvas.screen(title: "Settings")
    let width = area.width - 3
    let chips = Theme.allCases.map {
      Line(" \($0.title) ", $0 == palette.theme ? palette.selection : palette.secondary)
    }
    let showsAllThemes = chips.reduce(Self.labelWidth) { $0 + $1.width } <= width
    func setting(_ label: String, _ value: Line) -> Line {
      Line(label, palette.text).padded(to: Self.labelWidth) + value
    }
    func note(_ text: String, indent: Int) -> [Line] {
      palette.paragraph(text, palette.secondary, width: width - indent).map { .spaces(2 + indent) + $0 }
    }

    var rows = ListRows(selected: list.index, maxHeight: area.height)
    rows.add(palette.heading("Projects", width: area.width))
    if context.projects.isEmpty {
      rows.add(note("No projects yet. Create your first to start adding tasks.", indent: 0))
    }
    let sync = context.data.sync
    for row in list.items {
      switch row {
      case .project(let project): rows.addRow(line(for: project, width: width, in: context))
      case .addProject: rows.addRow(Line(" + ", palette.accent.bold) + Line(" Add project", palette.text))
      case .theme:
        rows.add(Line(), palette.heading("General", width: area.width))
        rows.add(.spaces(2) + setting("Version", Line(transitVersion, palette.secondary)))
        let current = Line("‹ \(palette.theme.title) ›", palette.accent.bold)
        rows.addRow(setting("Theme", showsAllThemes ? chips.joined(by: Line()) : current))
      case .remote:
        rows.addRow(setting("Remote", Line(sync.remote ?? "none: set a git remote to sync", palette.secondary)))
      case .syncSwitch:
        let state = sync.phase == .off ? Line("[ ] off", palette.secondary) : Line("[x] on", palette.success)
        rows.addRow(setting("Sync", state))
      case .syncStatus:
        rows.addRow(setting("Status", context.syncLine))
        if let problem = sync.problem { rows.add(note(problem, indent: Self.labelWidth)) }
      }
    }
    let places = rows.draw(in: area, barAt: context.screen.right - 1, on: &canvas)

    guard showsAllThemes, let themeRow = list.items.firstIndex(of: .theme).flatMap({ places[$0] }) else { return }
    var rest = themeRow.inset(left: 2 + Self.labelWidth)
    for (option, chip) in chips.enumerated() {
      canvas.mark(rest.inset(right: rest.width - chip.width), as: .option(option))
      rest = rest.inset(left: chip.width)
    }
  }

  private func line(for project: Project, width: Int, in context: Context) -> Line {
    let palette = context.palette
    let count = context.data.overview.tasks.count { $0.projectID == project.id && !$0.status.isTerminal }
    let initial = String(project.name.prefix(1).uppercased().prefix(1))
    let swatch =
      project.isArchived
      ? palette.secondary.adding(.reverse) : palette.project(project.color).adding([.reverse, .bold])
    let nameWidth = min(24, context.projects.map(\.name.displayWidth).max() ?? 0)
    var line = Line(" " + initial.padded(to: 2), swatch)
    line += Line(" " + project.name, project.isArchived ? palette.secondary : palette.text).padded(to: nameWidth + 1)
    if width >= 60 { line += Line("  " + project.description.prefix(200), palette.secondary) }
    let state = project.isArchived ? "archived · " : ""
    return line.spread(Line(" \(state)\(count) open", palette.secondary), over: width)
  }
}
