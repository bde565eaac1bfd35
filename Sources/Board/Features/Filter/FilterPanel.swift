import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// The panel that filters the board by project, type and milestone. Each change applies at once.
struct FilterPanel: ListView {
  enum Row: Equatable {
    case project(Project)
    case type(TaskType)
    case milestone(MilestoneProgress)
    case clear
  }

  private static let tick: Action = Action("tick", "tick or untick", " ")
  private static let clear: Action = Action("clear-ticks", "clear all ticks", "c")
  private static let accept: Action = Action("keep-ticks", "close and keep the ticks", .enter)

  static let table: KeyTable<FilterPanel> = KeyTable(
    .filter,
    listKeys,
    [
      Binding(tick) { panel, context in panel.toggle(in: context) }.hinted("tick"),
      Binding(clear) { _, _ in [.setFilter(TaskFilter())] }.hinted("clear"),
      Binding([(.back.on(.escape, "f", "q"), false), (accept, true)], accept.title) { panel, isEnter, _ in
        let clears = isEnter && panel.list.selected == .clear
        return clears ? [.setFilter(TaskFilter()), .close] : [.close]
      }.hinted("close").hintingFirstActionOnly(),
    ])

  var list: SelectionList<Row> = SelectionList()
  private var milestones: [MilestoneProgress] = []

  var presentation: Presentation { .panel }
  var keys: KeyTable<FilterPanel> { Self.table }

  mutating func notice(_ notice: Notice, in context: Context) -> [Reply] {
    switch notice {
    case .opened: [loadMilestones(.beforeNextKey)]
    case .dataChanged: [loadMilestones(.refresh)]
    default: []
    }
  }

  mutating func layOut(in context: Context) {
    let projects = context.activeProjects.map(Row.project)
    list.replace(with: projects + TaskType.allCases.map(Row.type) + milestones.map(Row.milestone) + [.clear])
  }

  mutating func didClickRow(at targets: [Target], in context: Context) -> [Reply]? { toggle(in: context) }

  func draw(on canvas: inout Canvas, in context: Context) {
    let palette = context.palette
    func box(_ isTicked: Bool) -> Line {
      isTicked ? Line("[x] ", palette.accent.bold) : Line("[ ] ", palette.secondary)
    }
    let width = milestones.isEmpty ? 40 : 56
    let rowWidth = PanelFrame(screen: context.screen, width: width, contentHeight: 0).content.width - 2
    var rows = ListRows(selected: list.index, maxHeight: context.screen.height)
    rows.add(Line(context.activeProjects.isEmpty ? "No projects yet" : "Projects", palette.secondary))
    for row in list.items {
      switch row {
      case .project(let project):
        rows.addRow(box(context.filter.projectIDs.contains(project.id)) + palette.label(project))
      case .type(let type):
        if type == TaskType.allCases.first { rows.add(Line(), Line("Types", palette.secondary)) }
        rows.addRow(box(context.filter.types.contains(type)) + palette.badge(for: type))
      case .milestone(let entry):
        if entry == milestones.first { rows.add(Line(), Line("Milestones", palette.secondary)) }
        let isChosen = context.filter.milestone == entry.milestone
        var line = isChosen ? Line("(•) ", palette.accent.bold) : Line("( ) ", palette.secondary)
        line +=
          Line(entry.milestone.name + " ", palette.text)
          + Line(entry.project.name, palette.project(entry.project.color))
        rows.addRow(line.spread(palette.bar(entry.progress, width: 8).padded(to: 16), over: rowWidth))
      case .clear:
        rows.add(Line())
        rows.addRow(Line("Clear", context.filterCount > 0 ? palette.text : palette.secondary))
      }
    }
    let frame = canvas.panel(title: "Filter", width: width, contentHeight: rows.height)
    rows.draw(in: frame.content, barAt: frame.outline.right - 1, on: &canvas)
  }

  private func loadMilestones(_ timing: Request.Timing) -> Reply {
    read("milestones", timing) {
      try $0.tasks.milestones()
    } then: {
      $0.milestones = $1
    }
  }

  private func toggle(in context: Context) -> [Reply] {
    var filter = context.filter
    switch list.selected {
    case .project(let project): filter.projectIDs.formSymmetricDifference([project.id])
    case .type(let type): filter.types.formSymmetricDifference([type])
    case .milestone(let entry): filter.milestone = filter.milestone == entry.milestone ? nil : entry.milestone
    case .clear: filter = TaskFilter()
    case nil: break
    }
    return [.setFilter(filter)]
  }
}
