import TerminalKit
import TransitApplication
import TransitDomain

/// Done and abandoned tasks of any age, by day. It loads more as the selection nears the end.
struct CompletedScreen: View, TaskPointer, Searchable {
  private static let pageSize: Int = 300
  private static let report: Action = Action("report", "show the report", "r")

  static let table: KeyTable<CompletedScreen> = KeyTable(
    "Completed tasks", Binding.vertical("select") { $0.move($1, in: $2) },
    [
      Binding.onTask(.open) { _, task, _ in [.open(DetailPanel(task))] }.hinted("open"),
      Binding.onTask(.abandon, "restore the task to Idea") { _, task, _ in
        Request.move([task]) { _ in StatusEngine.restoredStatus }.replies
      }.hinted("restore"),
      Binding(.search) { $0.startSearch(in: $1) }.hinted("search"),
      Binding(report) { screen, _ in [.open(ReportScreen(search: screen.search))] }.hinted("report"),
    ], Binding.undoAndRedo,
    [
      .copyID, .palette, .help,
      Binding(.back.on(.escape, "q", "v")) { screen, context in
        let hasOwnSearch = !screen.search.text.isEmpty && screen.search.text != screen.inheritedSearch
        return hasOwnSearch ? screen.clearSearch(in: context) : [.close]
      }.hinted("back"),
    ])

  var search: SearchField
  private let inheritedSearch: String
  private var limit: Int = pageSize
  private var tasks: [TaskSummary] = []
  /// Nil until the first load.
  private var total: Int?
  private var selected: Int = 0

  init(search: SearchField) {
    self.search = search
    inheritedSearch = search.text
  }

  var presentation: Presentation { .screen }
  var keys: KeyTable<CompletedScreen> { search.hasFocus ? Self.searchKeys : Self.table }
  var task: TaskSummary? { tasks.dropFirst(selected).first }

  mutating func type(_ typed: Typed, in context: Context) -> [Reply]? { typeInSearch(typed, in: context) }

  mutating func point(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Reply]? {
    guard kind == .press, let row = targets.row else { return nil }
    selected = row
    search.hasFocus = false
    return perform(.open, in: context)
  }

  mutating func notice(_ notice: Notice, in context: Context) -> [Reply] {
    switch notice {
    case .opened: [load(.beforeNextKey, in: context)]
    case .dataChanged(let timing): [load(timing, in: context)]
    default: []
    }
  }

  mutating func move(_ movement: Movement, in context: Context) -> [Reply] {
    selected = movement.position(from: selected, count: tasks.count, page: context.screen.height / 2)
    guard tasks.count == limit, selected + Self.pageSize / 3 > limit else { return [] }
    limit *= 2
    return [load(.refresh, in: context)]
  }

  mutating func searchChanged(in context: Context) -> [Reply] {
    guard search.hasFocus else { return [load(.beforeNextKey, in: context)] }
    selected = 0
    limit = Self.pageSize
    return [load(.afterPause, in: context)]
  }

  func nextChange(in context: Context) -> Timestamp? { context.inAMinute }

  func draw(on canvas: inout Canvas, in context: Context) {
    let count = total.map { $0.counting("task") + (context.tickCount > 0 ? ", filtered" : "") } ?? ""
    var area = canvas.screen(title: "Completed", detail: count)
    defer {
      if search.isShown { search.draw(on: &canvas) }
    }
    if search.isShown {
      area = area.rows(0, count: SearchField.row(on: context.screen).y - area.y)
    }
    guard total != 0 else {
      let isNarrowed = !search.text.isEmpty || context.tickCount > 0
      let note = isNarrowed ? "No completed tasks match" : "Nothing is completed yet"
      return canvas.grid.drawCentered([Line(note, context.palette.secondary)], in: area)
    }
    var list = RowList()
    var day: Day?
    for (index, task) in tasks.enumerated() {
      let finished = context.zone.day(of: task.finished)
      if finished != day {
        if day != nil { list.add(Line()) }
        list.add(context.palette.heading(context.when.title(of: finished), width: area.width))
      }
      day = finished
      let canShow = abs(index - selected) <= area.height
      list.addRow(canShow ? line(for: task, width: area.width - 3, in: context) : Line())
    }
    list.draw(selected: selected, in: area, barAt: context.screen.right - 1, on: &canvas)
  }

  private func load(_ timing: Request.Timing, in context: Context) -> Reply {
    read("tasks", timing) { [filter = filter(in: context), limit] workspace in
      try workspace.tasks.finished(filter, limit: limit)
    } then: { screen, found in
      let named = found.tasks.first { $0.number != nil && $0.number == screen.search.query.exactNumber }
      let followed = screen.search.hasFocus || screen.selected == 0 ? named?.id : screen.task?.id
      screen.tasks = found.tasks
      screen.total = found.total
      screen.selected =
        found.tasks.firstIndex { $0.id == followed } ?? screen.selected.clamped(below: found.tasks.count)
    }
  }

  private func line(for task: TaskSummary, width: Int, in context: Context) -> Line {
    let palette = context.palette
    let name = Line(task.name, task.status == .done ? palette.text : palette.secondary.adding(.struck))
    let leading = palette.lead(forFinished: task) + name
    guard let project = context.project(of: task) else { return leading }
    guard width >= 60 else { return leading.spread(Line("●", palette.project(project.color)), over: width) }
    let time = Line(task.finished == .unknown ? "" : context.zone.clockText(task.finished), palette.secondary)
    return leading.spread(palette.label(project).truncated(to: 16).padded(to: 17) + time, over: width)
  }
}
