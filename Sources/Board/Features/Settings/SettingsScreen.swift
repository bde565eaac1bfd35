import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// The screen for managing projects, the theme and sync.
struct SettingsScreen: ListView {
  enum Row: Equatable {
    case project(Project)
    case addProject, theme, remote, syncSwitch, syncStatus

    fileprivate var project: Project? {
      guard case .project(let project) = self else { return nil }
      return project
    }

    fileprivate var verb: String {
      switch self {
      case .project: "edit"
      case .addProject, .syncStatus: "open"
      case .theme, .remote, .syncSwitch: "change"
      }
    }
  }

  private static let change: Action = Action("change-setting", "edit or change the row", .enter, " ", "e")
  private static let addProject: Action = Action("add-project", "add a project", "n", "+")
  private static let archive: Action = Action("archive", "archive the project, or bring it back", "x")

  static let table: KeyTable<SettingsScreen> = KeyTable(
    .settings,
    listKeys,
    [
      Binding(change) { $0.changeRow(in: $1) }.hinted { screen, _ in screen.list.selected?.verb },
      Binding.sideways("change the theme") { _, step, context in stepTheme(by: step, in: context) }
        .hinted("theme")
        .unavailable("Select the theme to change it.") { screen, _ in screen.list.selected != .theme },
      Binding(addProject) { _, context in [.open(FormView(ProjectForm(nil, in: context)))] }.hinted("add project"),
      Binding(archive) { screen, _ in screen.list.selected?.project.map(toggleArchived) ?? [] }
        .hinted { screen, _ in screen.list.selected?.project?.isArchived == true ? "bring back" : "archive" }
        .unavailable("No project is selected.") { screen, _ in screen.list.selected?.project == nil },
      Binding(.delete, "delete the project") { screen, _ in screen.list.selected?.project.map(delete) ?? [] }.hinted(
        "delete"
      )
      .unavailable("No project is selected.") { screen, _ in screen.list.selected?.project == nil },
    ], Binding.undoAndRedo,
    [
      .palette, .help, .back(.back.on(.escape, "q", ",")),
    ])

  var list: SelectionList<Row> = SelectionList()

  var presentation: Presentation { .screen }
  var keys: KeyTable<SettingsScreen> { Self.table }

  /// Returns the rows of the screen. Archived projects come after the active ones.
  private static func rows(in context: Context) -> [Row] {
    let projects = context.activeProjects + context.projects.filter(\.isArchived)
    let syncRows: [Row] = context.data.sync.phase == .local ? [] : [.syncSwitch, .syncStatus]
    return projects.map(Row.project) + [.addProject, .theme, .remote] + syncRows
  }

  mutating func layOut(in context: Context) { list.replace(with: Self.rows(in: context)) }

  mutating func didClickRow(at targets: [Target], in context: Context) -> [Directive]? {
    targets.option.map { Self.save(Theme.allCases[$0]) } ?? changeRow(in: context)
  }

  /// Returns the reply that selects a project's row, if the settings screen is open.
  static func select(_ project: Project) -> Directive {
    broadcast { screen, context in
      screen.list.replace(with: rows(in: context)) { $0.project?.id == project.id }
      return []
    }
  }

  private func changeRow(in context: Context) -> [Directive] {
    switch list.selected {
    case .project(let project): [.open(FormView(ProjectForm(project, in: context)))]
    case .addProject: [.open(FormView(ProjectForm(nil, in: context)))]
    case .theme: Self.stepTheme(by: 1, in: context)
    case .remote: [.open(FormView(RemoteForm(in: context)))]
    case .syncSwitch: Self.switchSync(on: context.data.sync.phase == .off)
    case .syncStatus: [.open(Page.sync)]
    case nil: []
    }
  }

  private static func toggleArchived(_ project: Project) -> [Directive] {
    let request = Request.write("\(project.isArchived ? "bringing back" : "archiving") \(project.name)") { workspace in
      let edit = ProjectEdit(isArchived: !project.isArchived)
      let saved = try workspace.projects.update(.id(project.id), edit, by: workspace.actor())
      return [select(saved.project), .projectWritten(ProjectStep(from: project, to: saved.project))]
    }
    return [.request(request)]
  }

  private static func delete(_ project: Project) -> [Directive] {
    let request = Request.write("deleting \(project.name)") {
      [.projectWritten(ProjectStep(from: project, to: try $0.projects.delete(.id(project.id), by: $0.actor())))]
    }
    return [.request(request)]
  }

  private static func stepTheme(by step: Int, in context: Context) -> [Directive] {
    let current = Theme.allCases.firstIndex(of: context.palette.theme) ?? 0
    return save(Theme.allCases[current.cycled(by: step, count: Theme.allCases.count)])
  }

  static func save(_ theme: Theme) -> [Directive] {
    let request = Request.write("the theme") { workspace in
      try workspace.settings.update { $0.theme = theme.rawValue }
      return []
    }
    return [.request(request)]
  }

  private static func switchSync(on isOn: Bool) -> [Directive] {
    let request = Request.write("switching sync \(isOn ? "on" : "off")") { workspace in
      try workspace.sync.setEnabled(isOn)
      return []
    }
    return [.request(request)]
  }
}
