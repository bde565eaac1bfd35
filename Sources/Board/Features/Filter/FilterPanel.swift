import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// The popover that filters the board by project, type and milestone. Each change applies at once.
struct FilterPanel: ListView {
  enum Row: Equatable {
    case project(Project)
    case type(TaskType)
    case milestone(MilestoneProgress)
    case clear
  }

  private static let tick: Action = Action("tick", "tick or untick", " ")
  private static let clear: Action = Action("clear-ticks", "clear all ticks", "c")
  private static let accept: Action = Action("keep-ticks", "apply the filter, and close", .enter)

  static let table: KeyTable<FilterPanel> = KeyTable(
    .filter,
    listKeys,
    [
      Binding(accept) { panel, context in [.setFilter(panel.applied(to: context.filter)), .close] }.hinted("apply"),
      Binding(tick) { panel, context in panel.toggle(in: context) }.hinted("tick"),
      Binding(clear) { panel, _ in
        panel.lastToggled = panel.list.selected
        return [.setFilter(TaskFilter())]
      }.hinted("clear"),
      .palette, .help, Binding.close(.back.on(.escape, "f", "q")).hinted("done"),
    ])

  var list: SelectionList<Row> = SelectionList()
  private let query: Query
  private var milestones: [MilestoneProgress] = []
  /// The cards that the board would show with no filter.
  private var cards: [TaskSummary] = []
  /// The row that was last ticked or unticked since the popover opened.
  private var lastToggled: Row?

  /// - Parameter query: The board's search, which the counts take into account.
  init(query: Query) { self.query = query }

  var presentation: Presentation { .panel }
  var keys: KeyTable<FilterPanel> { Self.table }

  mutating func react(to event: ViewEvent, in context: Context) -> [Directive] {
    switch event {
    case .opened: reload(.beforeNextKey, in: context)
    case .dataChanged: reload(.refresh, in: context)
    default: []
    }
  }

  mutating func layOut(in context: Context) {
    let projects = context.activeProjects.map(Row.project)
    list.replace(with: projects + TaskType.allCases.map(Row.type) + milestones.map(Row.milestone) + [.clear])
  }

  mutating func didClickRow(at targets: [Target], in context: Context) -> [Directive]? { toggle(in: context) }

  func draw(on canvas: inout Canvas, in context: Context) {
    let width = min(context.screen.width, milestones.isEmpty ? 34 : 48)
    let rows = rows(width: width - 6, in: context)
    let button = canvas.area(of: .action(.filter))?.x ?? 0
    let outline = Rect(
      x: min(button - 1, context.screen.width - width).clamped(below: context.screen.width), y: 1, width: width,
      height: min(rows.height + 2, context.screen.height - 2))
    canvas.popover(title: "Filter", in: outline)
    rows.draw(in: outline.inset(left: 1, top: 1, right: 2, bottom: 1), barAt: outline.right - 1, on: &canvas)
  }

  private func rows(width: Int, in context: Context) -> ListRows {
    let palette = context.palette
    let filter = context.filter
    func row(_ label: Line, isTicked: Bool, count: Line) -> Line {
      let box = isTicked ? Line("[x] ", palette.accent.bold) : Line("[ ] ", palette.secondary)
      return (box + label).spread(count, over: width)
    }
    // A row counts the cards that it would show together with the ticks of the other kinds.
    func count(_ narrow: (inout TaskFilter) -> Void) -> Line {
      var narrowed = filter
      narrow(&narrowed)
      return Line(String(cards.count { narrowed.matches($0) }), palette.secondary)
    }
    var rows = ListRows(selected: list.index, maxHeight: context.screen.height)
    rows.add(Line(context.activeProjects.isEmpty ? " No projects yet" : " Projects", palette.secondary))
    for item in list.items {
      switch item {
      case .project(let project):
        let isTicked = filter.projectIDs.contains(project.id)
        rows.addRow(row(palette.label(project), isTicked: isTicked, count: count { $0.projectIDs = [project.id] }))
      case .type(let type):
        if type == TaskType.allCases.first { rows.add(Line(" Types", palette.secondary)) }
        let name = Line(type.shortName, palette.text)
        rows.addRow(row(name, isTicked: filter.types.contains(type), count: count { $0.types = [type] }))
      case .milestone(let entry):
        if entry == milestones.first { rows.add(Line(" Milestones", palette.secondary)) }
        let isChosen = filter.milestone == entry.milestone
        var line = isChosen ? Line("(•) ", palette.accent.bold) : Line("( ) ", palette.secondary)
        line += Line(entry.milestone.name + " ", palette.text)
        line += Line(entry.project.name, palette.project(entry.project.color))
        rows.addRow(line.spread(palette.bar(entry.progress, width: 6), over: width))
      case .clear: rows.addRow(Line("Clear", context.filterCount > 0 ? palette.text : palette.secondary))
      }
    }
    return rows
  }

  private mutating func reload(_ timing: Request.Timing, in context: Context) -> [Directive] {
    cards = context.data.overview.tasks.filter {
      Board.shows($0, at: context.now) && context.project(of: $0)?.isArchived == false && query.matches($0, text: nil)
    }
    let request = read("milestones", timing) {
      try $0.tasks.milestones()
    } then: {
      $0.milestones = $1
    }
    return [request]
  }

  /// Returns the filter after Enter. The selected row replaces the others of its kind, unless the user has been ticking
  /// rows. Then it joins them, and a row that was just ticked or unticked stays as it is.
  private func applied(to filter: TaskFilter) -> TaskFilter {
    guard list.selected != lastToggled else { return filter }
    var filter = filter
    let isAdding = lastToggled != nil
    switch list.selected {
    case .project(let project): filter.projectIDs = (isAdding ? filter.projectIDs : []).union([project.id])
    case .type(let type): filter.types = (isAdding ? filter.types : []).union([type])
    case .milestone(let entry): filter.milestone = entry.milestone
    case .clear: filter = TaskFilter()
    case nil: break
    }
    return filter
  }

  private mutating func toggle(in context: Context) -> [Directive] {
    var filter = context.filter
    switch list.selected {
    case .project(let project): filter.projectIDs.formSymmetricDifference([project.id])
    case .type(let type): filter.types.formSymmetricDifference([type])
    case .milestone(let entry): filter.milestone = filter.milestone == entry.milestone ? nil : entry.milestone
    case .clear: filter = TaskFilter()
    case nil: break
    }
    lastToggled = list.selected
    return [.setFilter(filter)]
  }
}
