import TerminalKit
import TransitDomain
import TransitPresentation

extension SettingsScreen {
  private static let labelWidth: Int = 9

  func draw(on canvas: inout Canvas, in context: Context) {
    let palette = context.palette
    let area = canvas.screen(title: "Settings")
    let width = area.width - 3
    let rows = Self.rows(in: context)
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

    var list = RowList()
    list.add(palette.heading("Projects", width: area.width))
    if context.projects.isEmpty {
      list.add(note("No projects yet. Create your first to start adding tasks.", indent: 0))
    }
    let sync = context.data.sync
    for row in rows {
      switch row {
      case .project(let project): list.addRow(line(for: project, width: width, in: context))
      case .addProject: list.addRow(Line(" + ", palette.accent.bold) + Line(" Add project", palette.text))
      case .theme:
        list.add(Line(), palette.heading("General", width: area.width))
        list.add(.spaces(2) + setting("Version", Line(transitVersion, palette.secondary)))
        let current = Line("‹ \(palette.theme.title) ›", palette.accent.bold)
        list.addRow(setting("Theme", showsAllThemes ? chips.joined(by: Line()) : current))
      case .remote:
        list.addRow(setting("Remote", Line(sync.remote ?? "none: set a git remote to sync", palette.secondary)))
      case .syncSwitch:
        let state = sync.phase == .off ? Line("[ ] off", palette.secondary) : Line("[x] on", palette.success)
        list.addRow(setting("Sync", state))
      case .syncStatus:
        list.addRow(setting("Status", context.syncLine))
        if let problem = sync.problem { list.add(note(problem, indent: Self.labelWidth)) }
      }
    }
    let places = list.draw(selected: selected, in: area, barAt: context.screen.right - 1, on: &canvas)

    guard showsAllThemes, let themeRow = rows.firstIndex(of: .theme).flatMap({ places[$0] }) else { return }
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
    let swatch = project.isArchived ? palette.secondary.adding(.reverse) : palette.badge(project.color.rgb)
    let nameWidth = min(24, context.projects.map(\.name.displayWidth).max() ?? 0)
    var line = Line(" " + initial.padded(to: 2), swatch)
    line += Line(" " + project.name, project.isArchived ? palette.secondary : palette.text).padded(to: nameWidth + 1)
    if width >= 60 { line += Line("  " + project.description.prefix(200), palette.secondary) }
    let state = project.isArchived ? "archived · " : ""
    return line.spread(Line(" \(state)\(count) open", palette.secondary), over: width)
  }
}
