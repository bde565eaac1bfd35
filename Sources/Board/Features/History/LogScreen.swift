import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// What has happened across all tasks, newest first: a summary since the user last looked, or the full log.
struct LogScreen: ListView, TaskSelecting, Searchable {
  /// The settings that `rows` were laid out with. When one of them changes, the rows are laid out again.
  private struct Look: Equatable {
    let palette: Palette
    let width: Int
    let minute: Int
  }

  private static let batchSize: Int = 200
  /// How far back the summary goes for a user who has never looked, in hours.
  private static let firstSummaryHours: Int = 24
  private static let scope: Action = Action("log-scope", "summary or full log", .tab)

  static let table: KeyTable<LogScreen> = KeyTable(
    .log, runsCommands: true, listKeys,
    [
      Binding(.open, "open the task, or list the tasks") { screen, _ in screen.open() }.hinted("open")
        .unavailable("No task is selected.") { screen, _ in screen.list.selected == nil },
      Binding(scope) { screen, _ in
        screen.showsAll.toggle()
        screen.list.select(at: 0)
        return [screen.load(.beforeNextKey)]
      }.hinted { screen, _ in screen.showsAll ? "summary" : "full log" },
      Binding(.search) { $0.startSearch(in: $1) }.hinted("search"), .diff, .copyID, .palette, .help,
      .backOrClearSearch(.back.on(.escape, "q", "w")),
    ], Binding.tabs(besides: .log))

  var list: SelectionList<LogLine> = SelectionList()
  var search: SearchField
  private var showsAll: Bool = false
  /// The entries, or nil until they are first loaded.
  private var log: ActivityLog?
  private var isLoading: Bool = false
  private var limit: Int = batchSize
  private var lastLook: Timestamp?
  private var summaryStart: Timestamp?
  /// The dates of the bulk changes that the user has opened.
  private var unfolded: [Timestamp] = []
  private var updateCount: Int = 0
  private var rows: [(line: Line, isEntry: Bool)] = []
  /// What `rows` were laid out for. It is nil when the lines have changed since.
  private var look: Look?

  init(search: SearchField = SearchField()) { self.search = search }

  var presentation: Presentation { .screen }
  var keys: KeyTable<LogScreen> { search.hasFocus ? Self.searchKeys : Self.table }
  var task: TaskSummary? { list.selected.flatMap { $0.isBulk ? nil : $0.latest.task } }
  private var since: Timestamp? { showsAll ? nil : summaryStart }

  func pageSize(in context: Context) -> Int { context.screen.height / 2 }

  mutating func type(_ typed: Typed, in context: Context) -> [Directive]? { typeInSearch(typed, in: context) }

  mutating func searchChanged(in context: Context) -> [Directive] {
    guard search.hasFocus else { return [load(.beforeNextKey)] }
    list.select(at: 0)
    limit = Self.batchSize
    return [load(.afterPause)]
  }

  /// Loads more entries when the selection reaches the last one.
  mutating func didMove(in context: Context) -> [Directive] {
    guard log?.cutoff != nil, !isLoading, list.index == list.items.count - 1 else { return [] }
    limit += Self.batchSize
    return [load(.refresh)]
  }

  mutating func didClickRow(at targets: [Target], in context: Context) -> [Directive]? {
    search.hasFocus = false
    return open()
  }

  mutating func react(to event: ViewEvent, in context: Context) -> [Directive] {
    switch event {
    case .opened:
      lastLook = context.data.settings.lastLook
      summaryStart =
        lastLook?.adding(milliseconds: 1) ?? context.now.adding(milliseconds: -Self.firstSummaryHours * Timestamp.hour)
      let noteLook = Request.note("when you last read the log") { _ = try $0.settings.noteLook() }
      return [load(.beforeNextKey), .request(noteLook)]
    case .dataChanged:
      guard let changed = context.data.overview.difference?.logged, !isLoading else { return [load(.refresh)] }
      return changed.isEmpty ? [] : [update(changed)]
    default: return []
    }
  }

  mutating func layOut(in context: Context) {
    let wanted = Look(
      palette: context.palette, width: area(in: context).width - 2, minute: context.now.milliseconds / 60_000)
    guard look != wanted else { return }
    look = wanted
    let layout = LogLayout(palette: wanted.palette, when: context.when, width: wanted.width)
    rows =
      showsAll ? layout.rows(of: list.items, lastLook: lastLook) : list.items.map { (layout.summaryRow(for: $0), true) }
  }

  func nextChange(in context: Context) -> Timestamp? { context.inAMinute }

  func draw(on canvas: inout Canvas, in context: Context) {
    let period =
      lastLook.map { "since you looked, " + $0.age(at: context.now) } ?? "in the last \(Self.firstSummaryHours) hours"
    _ = canvas.history(.log, detail: showsAll ? "Everything" : "New " + period)
    let area = area(in: context)
    var listed = ListRows(selected: list.index, maxHeight: area.height)
    for row in rows {
      if row.isEntry {
        listed.addRow(row.line)
      } else {
        listed.add(.spaces(2) + row.line)
      }
    }
    listed.draw(in: area, barAt: context.screen.right - 1, on: &canvas)
    if log != nil, list.items.isEmpty { canvas.grid.drawCentered(emptyNote(period: period, in: context), in: area) }
    if search.isShown { search.draw(on: &canvas) }
  }

  private func area(in context: Context) -> Rect {
    let body = Canvas.body(of: context.screen)
    let bottom = search.isShown ? min(body.bottom, SearchField.row(on: context.screen).y) : body.bottom
    return context.screen.inset(left: 1, top: body.y, right: 2, bottom: context.screen.bottom - bottom)
      .centered(width: 130, height: bottom - body.y)
  }

  private func emptyNote(period: String, in context: Context) -> [Line] {
    let palette = context.palette
    guard !showsAll else {
      return [Line(search.query.isEmpty ? "Nothing has happened yet" : "Nothing in the log matches", palette.secondary)]
    }
    let title = search.query.isEmpty ? "Nothing new " + period : "Nothing new matches"
    let keys = (search.hasFocus ? context.key(.keepSearch) + ", then " : "") + context.key(Self.scope)
    let hint =
      Line("Press ", palette.secondary) + Line(keys, palette.accent.bold) + Line(" for the full log", palette.secondary)
    return [Line(title, palette.text.bold), Line(), hint]
  }

  /// Opens the selected task, or replaces a bulk change with a line for each of its tasks.
  private mutating func open() -> [Directive] {
    guard let line = list.selected else { return [] }
    guard line.isBulk else { return [.open(DetailPanel(line.latest.task))] }
    unfolded.append(line.latest.item.date)
    showLines()
    return []
  }

  private mutating func load(_ timing: Request.Timing) -> Directive {
    isLoading = true
    return read("activity", timing) { [since, limit = showsAll ? limit : .max, query = search.query] in
      try $0.tasks.log(since: since, limit: limit, matching: query)
    } then: { screen, log in
      screen.log = log
      screen.isLoading = false
      screen.showLines()
    }
  }

  /// Reads only the tasks that have changed. Each update has its own name, so that a later one does not replace it.
  private mutating func update(_ tasks: Set<UUID>) -> Directive {
    updateCount += 1
    return read("update \(updateCount)", .refresh) { [since = log?.cutoff ?? since, query = search.query] in
      try $0.tasks.log(since: since, limit: .max, matching: query, only: tasks).entries
    } then: { screen, entries in
      screen.log?.replace(tasks: tasks, with: entries)
      screen.showLines()
    }
  }

  /// Makes the lines from the entries. A selection on the first line stays there, and any other follows its line.
  private mutating func showLines() {
    let entries = log?.entries ?? []
    let lines =
      showsAll ? LogLine.all(of: entries, unfolding: unfolded) : LogLine.summary(of: entries, unfolding: unfolded)
    let old = list.index == 0 ? nil : list.selected?.latest
    list.replace(with: lines) { line in
      line.latest.task.id == old?.task.id && line.entries.contains { $0.item == old?.item }
    }
    look = nil
  }
}
