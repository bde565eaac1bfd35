import TerminalKit
import TransitApplication
import TransitDomain

/// The root view, which shows the tasks as five columns or as a table.
struct BoardView: PaneOwner, Searchable {
  /// Whether the board shows sample data.
  let isDemo: Bool
  static let filtersLoadedTasks: Bool = true

  var board: BoardState = BoardState()
  /// The rows of the table, or nil while the columns are shown.
  private(set) var table: SelectionList<TaskSummary>?
  var search: SearchField = SearchField()
  var marks: Marks = Marks()
  var hasOneLineCards: Bool = false
  var pane: TaskPane = TaskPane()
  /// Whether the user has switched the dock on or off. While this is nil, the size of the screen decides.
  var wantsDock: Bool?
  /// How many completed tasks that have left the board match the search.
  private(set) var olderMatches: Int = 0
  /// The progress of the milestone that is chosen in the filter.
  private(set) var progress: Progress?
  /// Whether the store has loaded without an error.
  private(set) var isReady: Bool = false
  private var sortedTasks: SortedTasks = SortedTasks()
  private(set) var sorting: TableSorting = TableSorting()

  init(isDemo: Bool = false) { self.isDemo = isDemo }

  var presentation: Presentation { .screen }
  var task: TaskSummary? { table.map(\.selected) ?? board.selected }
  var targets: [TaskSummary] { marks.isEmpty ? [task].compactMap { $0 } : sortedTasks.tasks.filter(marks.contains) }
  var hasMarks: Bool { !marks.isEmpty }
  var longestName: Int { sortedTasks.longestName }

  /// The tasks that match the filter and the search, in the order that they are shown.
  var shown: [TaskSummary] { table?.items ?? board.grouped.all }

  var keys: KeyTable<BoardView> {
    if !isReady { return Self.waitingKeys }
    if board.carry != nil { return Self.carryingKeys }
    if search.hasFocus { return Self.searchKeys }
    return table == nil ? Self.columnKeys : Self.tableKeys
  }

  mutating func type(_ typed: Typed, in context: Context) -> [Directive]? {
    if isReady { board.pinSelection() }
    return typeInSearch(typed, in: context)
  }

  mutating func react(to event: ViewEvent, in context: Context) -> [Directive] {
    switch event {
    case .dataChanged:
      pane.reload = .refresh
      return reload(in: context) + countOlder(.refresh, in: context) + loadProgress(in: context)
        + loadCommentMatches(.refresh)
        + welcomeToDemo(in: context) + [DetailPanel.leaveDock(unlessShowing: task)]
    case .news(.filterChanged):
      progress = nil
      return searchChanged(in: context) + loadProgress(in: context)
    case .timePassed:
      guard let expiry = [board.nextExpiry, sortedTasks.expiry].compactMap({ $0 }).min(), expiry <= context.now else {
        return []
      }
      return reload(in: context)
    case .news(.taskTouched(let id)):
      select(id)
      return []
    case .news(.responded(let id)):
      if let next = context.attention.needs.first(where: { $0.id != id && board.grouped.position(of: $0.id) != nil }) {
        select(next.id)
      }
      return []
    default: return []
    }
  }

  /// Returns the reply that selects a new task on the board, and says that it was added.
  static func showAdded(_ task: TaskSummary) -> Directive {
    broadcast { view, context in
      view.select(task.id)
      let isShown = view.filter(in: context).matches(task)
      return [.say("Added \(task.label)" + (isShown ? "" : ", which the filter or search hides"))]
    }
  }

  mutating func layOut(in context: Context) {
    isReady = context.hasLoaded && context.loadError == nil
    if table == nil {
      board.scrollToSelection(in: layout(in: context), context)
    } else {
      let body = TableView.body(on: layout(in: context).screen, showsSearch: search.isShown)
      table?.scrollToSelection(height: body.height)
    }
    let dock = dock(in: context)
    pane.show(dock == nil ? nil : task, timing: .refresh)
    if let dock { pane.layOut(in: dock.pane, showsID: true, context) }
  }

  /// Counts the tasks that the search misses only because it does not look for its words in comments.
  func countMatchingOnlyInComments(in context: Context) -> Int {
    sortedTasks.tasks.count(where: filter(in: context).matchesOnlyInComments())
  }

  func dock(in context: Context) -> Dock? {
    guard wantsDock ?? (Dock.hasRoomToSpare(on: context.screen) && context.hasTasks) else { return nil }
    return Dock(screen: context.screen)
  }

  func layout(in context: Context) -> BoardLayout {
    BoardLayout(
      screen: dock(in: context)?.board ?? context.screen, hasOneLineCards: hasOneLineCards)
  }

  func nextChange(in context: Context) -> Timestamp? {
    let midnight = sortedTasks.hasDueDays ? context.zone.moment(context.when.today.adding(1)) : nil
    return [board.nextExpiry, midnight, pane.expiry, table == nil ? nil : context.inAMinute].compactMap { $0 }.min()
  }

  mutating func move(_ movement: Movement, in context: Context) -> [Directive] {
    let height = layout(in: context).screen.height - 6
    guard table == nil else {
      table?.move(movement, pageSize: height)
      return []
    }
    let count = board.grouped[board.column].count
    board.go(
      to: board.column,
      row: movement.position(from: board.row, count: count, page: hasOneLineCards ? height : height / 4))
    return []
  }

  /// Applies a new filter or query. A task whose ID was typed is selected. Otherwise the selection stays on a match.
  mutating func searchChanged(in context: Context) -> [Directive] {
    // While a query is typed, the table shows its first matches.
    let earlier = board.follow(search, selected: task?.id)
    let selected = table != nil && search.hasFocus && !search.query.isEmpty ? nil : task?.id
    let directives = regroup(in: context)
    table?.select(at: 0)
    let named = search.query.exactNumber.flatMap { number in shown.first { $0.number == number } }
    if let id = named?.id ?? earlier ?? selected { select(id) }
    if board.selected == nil, let column = Column.allCases.first(where: { !board.grouped[$0].isEmpty }) {
      board.go(to: column)
    }
    return directives + countOlder(.afterPause, in: context)
  }

  mutating func select(_ id: UUID) {
    board.select(id)
    table?.select { $0.id == id }
  }

  mutating func selectRow(_ row: Int) { table?.select(at: row) }

  mutating func toggleTable(in context: Context) -> [Directive] {
    let selected = table != nil || board.hasMoved ? task?.id : nil
    table = table == nil ? SelectionList() : nil
    let directives = regroup(in: context)
    if let selected { select(selected) }
    return directives
  }

  /// Changes the table's sorting, and selects its first row.
  mutating func sort(in context: Context, _ change: (inout TableSorting) -> Void) -> [Directive] {
    change(&sorting)
    table = SelectionList()
    return regroup(in: context)
  }

  private mutating func reload(in context: Context) -> [Directive] {
    search.forgetNames()
    if search.isShown { search.read(in: context) }
    let selected = task
    let old =
      keepsSelection(in: context)
      ? nil : (shown: shown, list: table?.items ?? Array(board.grouped[board.column]), row: table?.index ?? board.row)
    board.releaseCards()
    sortedTasks.update(in: context)
    let directives = regroup(in: context)
    guard let before = old else {
      if let selected, table != nil || board.hasChosen { select(selected.id) }
      return directives
    }
    let after = shown
    marks.follow(from: before.shown, to: after, among: sortedTasks.tasks)
    guard table != nil || board.hasChosen else { return directives }
    let next = before.list.selection(from: before.row, after: after) {
      table != nil || Column($0.status) == board.column
    }
    if let next { select(next) }
    return directives
  }

  /// Returns whether nothing is marked and the selected card is still in its column, so that a reload can skip the
  /// search for a new selection.
  private func keepsSelection(in context: Context) -> Bool {
    guard let changes = sortedTasks.changes(in: context), marks.isEmpty, let selected = task else { return false }
    guard let now = changes[selected.id] ?? selected, context.project(of: now)?.isArchived == false else {
      return false
    }
    return now.status == selected.status && Board.shows(now, at: context.now) && filter(in: context).matches(now)
  }

  private mutating func regroup(in context: Context) -> [Directive] {
    if search.isShown { sortedTasks.prepareForSearch() }
    var filter = filter(in: context)
    var matches = sortedTasks.matches(of: filter, at: context.now)
    if search.mayBecomeKey, !matches.contains(true) {
      filter.query = search.settledQuery
      matches = sortedTasks.matches(of: filter, at: context.now)
    }
    let carried = board.carry?.task
    board.regroup(Board(inCardOrder: sortedTasks.tasks, showing: matches))
    if table != nil {
      let rows = sortedTasks.rows(matches, sorting: sorting, in: context)
      table?.replace(with: rows)
    }
    guard let carried, board.carry == nil else { return [] }
    return [.say("\(carried.label) was moved by someone else, so you are no longer carrying it.")]
  }

  private mutating func countOlder(_ timing: Request.Timing, in context: Context) -> [Directive] {
    let filter = filter(in: context)
    guard !filter.query.isEmpty, filter.reachesFinishedTasks else {
      olderMatches = 0
      return []
    }
    let request = read("older matches", timing) { workspace in
      try workspace.tasks.finished(filter, limit: 0, olderOnly: true).total
    } then: { view, count in
      if view.search.query == filter.query { view.olderMatches = count }
    }
    return [request]
  }

  private func loadProgress(in context: Context) -> [Directive] {
    guard let milestone = context.filter.milestone else { return [] }
    let request = read("progress", .refresh) { workspace in
      try workspace.tasks.milestones(in: .id(milestone.projectID)).first { $0.milestone == milestone }?.progress
    } then: { view, progress in
      view.progress = progress ?? Progress()
    }
    return [request]
  }
}
