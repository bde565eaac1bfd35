import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// Done and abandoned tasks of any age, by day. It loads more as the selection nears the end.
struct CompletedScreen: ListView, TaskSelecting, Searchable {
  private static let batchSize: Int = 300

  static let table: KeyTable<CompletedScreen> = KeyTable(
    .completed, listKeys,
    [
      Binding.onTask(.open) { _, task, _ in [.open(DetailPanel(task))] }.hinted("open")
        .unavailable("Restore the task to open it.") { screen, _ in screen.task?.isDeleted == true },
      Binding.onTask(.abandon, "restore the task") { _, task, _ in
        guard task.isDeleted else { return Request.move([task]) { _ in StatusEngine.restoredStatus }.directives }
        return [
          .request(
            .write("restoring \(task.fullLabel)") {
              [.tasksWritten(try $0.tasks.restore(.named([.id(task.id)]), by: $0.actor()), .edit)]
            })
        ]
      }.hinted("restore"),
      Binding(.search) { $0.startSearch(in: $1) }.hinted("search"),
      .delete,
    ], Binding.tabs(besides: .completed), Binding.undoAndRedo,
    [
      .copyID, .palette, .help,
      Binding(.back.on(.escape, "q", "v")) { screen, context in
        let hasOwnSearch = !screen.search.text.isEmpty && screen.search.text != screen.inheritedSearch
        return hasOwnSearch ? screen.clearSearch(in: context) : [.close]
      }.hinted("back").asNavigation(),
    ])

  var list: SelectionList<TaskSummary> = SelectionList()
  var search: SearchField
  private let inheritedSearch: String
  private var limit: Int = batchSize
  /// The number of matching tasks, or nil until the first load.
  private var total: Int?
  /// How many more tasks have the search's words in a comment.
  private var commentCount: Int = 0

  init(search: SearchField) {
    self.search = search
    inheritedSearch = search.text
  }

  @Sendable static func ofDeletedTasks(in context: Context) -> any View {
    var search = SearchField("is:deleted")
    search.read(in: context)
    return CompletedScreen(search: search)
  }

  var presentation: Presentation { .screen }
  var keys: KeyTable<CompletedScreen> { search.hasFocus ? Self.searchKeys : Self.table }
  var task: TaskSummary? { list.selected }
  private var showsDeleted: Bool { search.query.asksForDeleted }

  mutating func type(_ typed: Typed, in context: Context) -> [Directive]? { typeInSearch(typed, in: context) }

  func pageSize(in context: Context) -> Int { context.screen.height / 2 }

  mutating func didClickRow(at targets: [Target], in context: Context) -> [Directive]? {
    search.hasFocus = false
    return perform(.open, in: context)
  }

  mutating func react(to event: ViewEvent, in context: Context) -> [Directive] {
    switch event {
    case .opened: [load(.beforeNextKey, in: context)]
    case .dataChanged(let timing): [load(timing, in: context)]
    default: []
    }
  }

  mutating func didMove(in context: Context) -> [Directive] {
    guard list.items.count == limit, list.index + Self.batchSize / 3 > limit else { return [] }
    limit *= 2
    return [load(.refresh, in: context)]
  }

  mutating func searchChanged(in context: Context) -> [Directive] {
    guard search.hasFocus else { return [load(.beforeNextKey, in: context)] }
    list.select(at: 0)
    limit = Self.batchSize
    return [load(.afterPause, in: context)]
  }

  func nextChange(in context: Context) -> Timestamp? { context.inAMinute }

  func draw(on canvas: inout Canvas, in context: Context) {
    let count =
      total.map { $0.counting(showsDeleted ? "deleted task" : "task") + (context.filterCount > 0 ? ", filtered" : "") }
      ?? ""
    var area = canvas.history(.completed, detail: count)
    defer {
      if search.isShown { search.draw(note: SearchField.commentNote(count: commentCount, in: context), on: &canvas) }
    }
    if search.isShown {
      area = area.rows(0, count: SearchField.row(on: context.screen).y - area.y)
    }
    guard total != 0 else {
      let isNarrowed = !search.text.isEmpty || context.filterCount > 0
      let note = isNarrowed ? "No \(showsDeleted ? "deleted" : "completed") tasks match" : "Nothing is completed yet"
      return canvas.grid.drawCentered([Line(note, context.palette.secondary)], in: area)
    }
    var rows = ListRows(selected: list.index, maxHeight: area.height)
    var day: Day?
    for task in list.items {
      let finished = context.zone.day(of: task.finished)
      if finished != day {
        if day != nil { rows.add(Line()) }
        rows.add(context.palette.heading(context.when.title(of: finished), width: area.width))
      }
      day = finished
      rows.addRow(line(for: task, width: area.width - 3, in: context))
    }
    rows.draw(in: area, barAt: context.screen.right - 1, on: &canvas)
  }

  private func load(_ timing: Request.Timing, in context: Context) -> Directive {
    read("tasks", timing) { [filter = filter(in: context), limit] workspace in
      var finished = filter
      finished.statuses = [.done, .abandoned]
      return try (
        workspace.tasks.finished(filter, limit: limit),
        workspace.tasks.countMatchingOnlyInComments(TaskSearch(finished))
      )
    } then: { screen, result in
      let (found, commentCount) = result
      screen.commentCount = commentCount
      let named = found.tasks.first { $0.number != nil && $0.number == screen.search.query.exactNumber }
      let followed = screen.search.hasFocus || screen.list.index == 0 ? named?.id : screen.task?.id
      screen.list.replace(with: found.tasks) { $0.id == followed }
      screen.total = found.total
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
