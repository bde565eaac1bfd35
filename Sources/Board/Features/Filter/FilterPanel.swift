import TerminalKit
import TransitApplication
import TransitDomain

/// Ticks for projects, types and a milestone, applied to the board as they change.
struct FilterPanel: View {
  private enum Row: Equatable {
    case project(Project)
    case type(TaskType)
    case milestone(MilestoneProgress)
    case clear
  }

  private static let tick: Action = Action("tick", "tick or untick", " ")
  private static let clear: Action = Action("clear-ticks", "clear all ticks", "c")
  private static let accept: Action = Action("keep-ticks", "close and keep the ticks", .enter)

  static let table: KeyTable<FilterPanel> = KeyTable(
    "Filter",
    Binding.vertical("select") { panel, movement, context in
      panel.selected = movement.position(from: panel.selected, count: panel.rows(in: context).count)
      return []
    },
    [
      Binding(tick) { panel, context in panel.toggle(in: context) }.hinted("tick"),
      Binding(clear) { _, _ in [.setFilter(TaskFilter())] }.hinted("clear"),
      Binding([(.back.on(.escape, "f", "q"), false), (accept, true)], accept.title) { panel, isEnter, context in
        let clears = isEnter && panel.row(in: context) == .clear
        return clears ? [.setFilter(TaskFilter()), .close] : [.close]
      }.hinted("close").hintingFirstActionOnly(),
    ])

  private var selected: Int = 0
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

  mutating func point(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Reply]? {
    guard kind == .press, let row = targets.row else { return nil }
    selected = row
    return toggle(in: context)
  }

  func draw(on canvas: inout Canvas, in context: Context) {
    let palette = context.palette
    func box(_ isTicked: Bool) -> Line {
      isTicked ? Line("[x] ", palette.accent.bold) : Line("[ ] ", palette.secondary)
    }
    let width = milestones.isEmpty ? 40 : 56
    let rowWidth = PanelFrame(screen: context.screen, width: width, contentHeight: 0).content.width - 2
    var list = RowList()
    list.add(Line(context.activeProjects.isEmpty ? "No projects yet" : "Projects", palette.secondary))
    for row in self.rows(in: context) {
      switch row {
      case .project(let project):
        list.addRow(box(context.filter.projectIDs.contains(project.id)) + palette.label(project))
      case .type(let type):
        if type == TaskType.allCases.first { list.add(Line(), Line("Types", palette.secondary)) }
        list.addRow(box(context.filter.types.contains(type)) + Line(type.rawValue, palette.type(type)))
      case .milestone(let entry):
        if entry == milestones.first { list.add(Line(), Line("Milestones", palette.secondary)) }
        let isChosen = context.filter.milestone == entry.milestone
        var line = isChosen ? Line("(•) ", palette.accent.bold) : Line("( ) ", palette.secondary)
        line +=
          Line(entry.milestone.name + " ", palette.text)
          + Line(entry.project.name, palette.project(entry.project.color))
        list.addRow(line.spread(palette.bar(entry.progress, width: 8).padded(to: 16), over: rowWidth))
      case .clear:
        list.add(Line())
        list.addRow(Line("Clear", context.tickCount > 0 ? palette.text : palette.secondary))
      }
    }
    let frame = canvas.panel(title: "Filter", width: width, contentHeight: list.height)
    list.draw(selected: selected, in: frame.content, barAt: frame.outline.right - 1, on: &canvas)
  }

  private func loadMilestones(_ timing: Request.Timing) -> Reply {
    read("milestones", timing) {
      try $0.tasks.milestones()
    } then: {
      $0.milestones = $1
    }
  }

  private func rows(in context: Context) -> [Row] {
    context.activeProjects.map(Row.project) + TaskType.allCases.map(Row.type) + milestones.map(Row.milestone) + [.clear]
  }

  private func row(in context: Context) -> Row {
    let rows = self.rows(in: context)
    return rows[selected.clamped(below: rows.count)]
  }

  private func toggle(in context: Context) -> [Reply] {
    var filter = context.filter
    switch row(in: context) {
    case .project(let project): filter.projectIDs.formSymmetricDifference([project.id])
    case .type(let type): filter.types.formSymmetricDifference([type])
    case .milestone(let entry): filter.milestone = filter.milestone == entry.milestone ? nil : entry.milestone
    case .clear: filter = TaskFilter()
    }
    return [.setFilter(filter)]
  }
}
