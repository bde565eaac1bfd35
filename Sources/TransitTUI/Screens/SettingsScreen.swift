import TerminalKit
import TransitCore
import TransitPresentation
import TransitServices

/// The projects, the theme and sync.
struct SettingsScreen {
  enum Row: Equatable {
    case project(Project)
    case addProject, theme, remote, syncSwitch, syncStatus
  }

  var selected: Int = 0

  /// Archived projects go last.
  static func ordered(_ projects: [Project]) -> [Project] {
    projects.filter { !$0.isArchived } + projects.filter(\.isArchived)
  }
}

extension AppState {
  private var settingsRows: [SettingsScreen.Row] {
    SettingsScreen.ordered(overview.projects).map { .project($0) } + [.addProject, .theme, .remote]
      + (sync.phase == .local ? [] : [.syncSwitch, .syncStatus])
  }

  mutating func perform(_ action: Action, in view: SettingsScreen) -> [Effect] {
    let rows = settingsRows
    let selected = view.selected.selection(after: action, count: rows.count)
    replaceTop(with: .settings(SettingsScreen(selected: selected)))
    switch (action, rows[selected]) {
    case (.cancel, _): return closeTop()
    case (.add, _), (.confirm, .addProject): layers.append(.form(.project(nil, among: overview.projects)))
    case (.confirm, .project(let project)): layers.append(.form(.project(project, among: overview.projects)))
    case (.remove, .project(var project)):
      project.isArchived.toggle()
      let after = SettingsScreen.ordered(overview.projects.map { $0.id == project.id ? project : $0 })
      replaceTop(with: .settings(SettingsScreen(selected: after.firstIndex(of: project) ?? selected)))
      return [.saveProject(project.id, ProjectEdit(isArchived: project.isArchived))]
    case (.confirm, .theme), (.left, .theme), (.right, .theme):
      let themes = Theme.allCases
      let step = action == .left ? themes.count - 1 : 1
      return chooseTheme(themes[((themes.firstIndex(of: palette.theme) ?? 0) + step) % themes.count])
    case (.confirm, .remote): layers.append(.form(.remote(sync.remote)))
    case (.confirm, .syncSwitch): return [.setSyncEnabled(sync.phase == .off), .load]
    case (.confirm, .syncStatus): layers.append(.page(.sync))
    default: break
    }
    return []
  }

  func chooseTheme(_ theme: Theme) -> [Effect] { [.saveTheme(theme.rawValue), .load] }

  func settingsHint(_ word: String, for action: Action, in view: SettingsScreen) -> String? {
    let rows = settingsRows
    switch (action, rows[view.selected.clamped(below: rows.count)]) {
    case (.remove, .project(let project)): return project.isArchived ? "bring back" : word
    case (.confirm, .project): return "edit"
    case (.confirm, .addProject), (.confirm, .syncStatus): return "open"
    case (.left, .theme): return word
    case (.remove, _), (.left, _): return nil
    default: return word
    }
  }

  func draw(_ view: SettingsScreen, on canvas: inout Canvas) {
    let area = canvas.screen(title: "Settings")
    let (rows, width) = (settingsRows, area.width - 3)
    func setting(_ label: String, _ value: Line) -> Line { Line(label, palette.text).padded(to: 9) + value }
    var list = RowList()
    list.add(palette.heading("Projects", width: area.width))
    if overview.projects.isEmpty {
      list.add(
        palette.paragraph("No projects yet. Create your first to start adding tasks.", palette.secondary, width: width)
          .map { .spaces(2) + $0 })
    }
    let showsAllThemes = themeChips.reduce(9) { $0 + $1.width } <= width
    for row in rows {
      switch row {
      case .project(let project): list.addRow(line(for: project, width: width))
      case .addProject: list.addRow(Line(" + ", palette.accent.bold) + Line(" Add project", palette.text))
      case .theme:
        list.add(
          Line(), palette.heading("General", width: area.width),
          .spaces(2) + setting("Version", Line(transitVersion, palette.secondary)))
        list.addRow(
          setting(
            "Theme",
            showsAllThemes ? themeChips.joined(by: Line()) : Line("‹ \(palette.theme.title) ›", palette.accent.bold)))
      case .remote:
        list.addRow(setting("Remote", Line(sync.remote ?? "none: set a git remote to sync", palette.secondary)))
      case .syncSwitch:
        list.addRow(
          setting("Sync", sync.phase == .off ? Line("[ ] off", palette.secondary) : Line("[x] on", palette.success)))
      case .syncStatus:
        list.addRow(setting("Status", syncLine))
        list.add(
          (sync.problem.map { palette.paragraph($0, palette.secondary, width: width - 9) } ?? []).map {
            .spaces(11) + $0
          })
      }
    }
    let places = list.draw(selected: view.selected, in: area, barAt: screen.right - 1, on: &canvas)
    guard showsAllThemes, var rest = rows.firstIndex(of: .theme).flatMap({ places[$0] })?.inset(left: 11) else {
      return
    }
    for (option, chip) in themeChips.enumerated() {
      canvas.mark(rest.inset(right: rest.width - chip.width), as: .option(option))
      rest = rest.inset(left: chip.width)
    }
  }

  private var themeChips: [Line] {
    Theme.allCases.map { Line(" \($0.title) ", $0 == palette.theme ? palette.selection : palette.secondary) }
  }

  private func line(for project: Project, width: Int) -> Line {
    let count = overview.tasks.count { $0.projectID == project.id && !$0.status.isTerminal }
    let initial = String(project.name.prefix(1).uppercased().prefix(1))
    let swatch = Line(
      " " + initial.padded(to: 2),
      project.isArchived ? palette.secondary.adding(.reverse) : palette.badge(project.color.rgb))
    let nameWidth = min(24, overview.projects.map(\.name.displayWidth).max() ?? 0)
    var line =
      swatch
      + Line(" " + project.name, project.isArchived ? palette.secondary : palette.text).padded(to: nameWidth + 1)
    if width >= 60 { line += Line("  " + project.description.prefix(200), palette.secondary) }
    return line.spread(
      Line(" " + (project.isArchived ? "archived · " : "") + "\(count) open", palette.secondary), over: width)
  }
}
