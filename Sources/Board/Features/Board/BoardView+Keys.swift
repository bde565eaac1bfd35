import TerminalKit
import TransitApplication
import TransitDomain

extension Action {
  static let nextHandoff: Action = Action("next-handoff", "go to what needs you next", "!")
  static let quit: Action = Action("quit", "quit", "q")
  static let table: Action = Action("table", "show the table or columns", "t")
  fileprivate static let nextColumn: Action = Action("next-column", "go to the next column", .tab)
  fileprivate static let previousColumn: Action = Action("previous-column", "go to the previous column", .backTab)
  fileprivate static let pickUp: Action = Action("pick-up", "pick the card up", " ")
  fileprivate static let drop: Action = Action("drop", "drop it", " ", .enter)
  fileprivate static let putBack: Action = Action("put-back", "put it back", .escape)
  fileprivate static let sync: Action = Action("sync", "sync now", "r")
  fileprivate static let dock: Action = Action("dock", "show or hide the detail", "p")
  fileprivate static let oneLine: Action = Action("one-line", "shrink cards to one line", "z")
  fileprivate static let mark: Action = Action("mark", "mark the task", "m")
  fileprivate static let markAll: Action = Action("mark-all", "mark all that match", "M")
  static let clear: Action = Action("clear", "clear marks, search, filter", .escape)
  fileprivate static let sortLeft: Action = Action("sort-left", "sort by the column to the left", "h", .left)
  fileprivate static let sortRight: Action = Action("sort-right", "sort by the column to the right", "l", .right)
  fileprivate static let reverseSort: Action = Action("reverse-sort", "reverse the order", "S")

  fileprivate static let columns: [(Action, Column)] = zip(["1", "2", "3", "4", "5"], Column.allCases).map {
    key, column in
    (Action("column-\(column.rawValue + 1)", "go to \(column.title)", key), column)
  }
}

extension BoardView {
  static let columnKeys: KeyTable<BoardView> = KeyTable(
    .board, runsCommands: true, ofColumns, shared)

  static let tableKeys: KeyTable<BoardView> = KeyTable(
    .table, runsCommands: true, ofTable, shared)

  static let carryingKeys: KeyTable<BoardView> = KeyTable(
    .carrying,
    [
      Binding.sideways("carry it one column") { view, step, _ in view.carry(to: view.board.focus.shifted(by: step)) }
        .hinted("carry"),
      Binding(Action.columns, "carry it to a column") { view, column, _ in view.carry(to: column) },
      Binding(.drop, "drop it, along with any marked tasks") { view, _ in
        guard let carry = view.board.putDown() else { return [] }
        return view.drop(carry.task, on: carry.target)
      }.hinted("drop"),
      Binding(.putBack) { view, _ in
        view.board.putDown()
        return []
      }.hinted("put back"), .help,
    ])

  /// The keys that work until the store has loaded, and while it cannot be read.
  static let waitingKeys: KeyTable<BoardView> = KeyTable(.board, [Binding.help.hinted { _, _ in nil }, quit])

  private static let quit: Binding<BoardView> = Binding(.quit) { _, _ in [.quit] }.hinted("quit")

  private static let ofColumns: [Binding<BoardView>] =
    [Binding.sideways("select a column") { view, step, _ in view.go(to: view.board.column.shifted(by: step)) }]
    + Binding.vertical("select a card") { $0.move($1, in: $2) } + [
      Binding(Action.columns, "go to a column") { view, column, _ in view.go(to: column) }.asNavigation(),
      Binding([(.nextColumn, 1), (.previousColumn, -1)], "cycle the columns") { view, step, _ in
        view.go(to: Column.allCases[view.board.column.rawValue.cycled(by: step, count: Column.allCases.count)])
      }.asNavigation(),
      Binding.onTask(.pickUp) { view, task, _ in
        // If tasks are marked, the carried card must be one of them.
        let carried =
          view.marks.isEmpty || view.marks.contains(task) ? task : view.shown.first(where: view.marks.contains)
        guard let carried else { return [.say("The search hides all the marked tasks.")] }
        view.select(carried.id)
        view.board.carry = BoardState.Carry(task: carried, target: view.board.column)
        return []
      }.grouped(under: "Tasks"),
      Binding(.oneLine) { view, _ in
        view.hasOneLineCards.toggle()
        return []
      }.grouped(under: "Tasks"),
    ]

  private static let ofTable: [Binding<BoardView>] =
    Binding.vertical("select a task") { $0.move($1, in: $2) } + [
      Binding([(.sortLeft, -1), (.sortRight, 1)], "sort by another column") { view, step, context in
        view.sort(in: context) { $0.shift(by: step) }
      }.hinted("sort"),
      Binding(.reverseSort) { view, context in view.sort(in: context) { $0.isReversed.toggle() } },
    ]

  /// The keys that the columns and the table share, under their headings in the help.
  private static let shared: [Binding<BoardView>] = [
    ("Tasks", ofTasks + Binding.undoAndRedo), ("Find", finding), ("Reviews and the inbox", ofReview),
    ("Views", ofViews),
    ("Transit", ofProgram),
  ].flatMap { heading, bindings in bindings.map { $0.grouped(under: heading) } }

  /// The keys that act on tasks. While tasks are marked, the hints also show what else can be done to all of them.
  private static let ofTasks: [Binding<BoardView>] = [
    Binding(.add) { view, context in
      let defaults = TaskDefaults(under: view.filter(in: context), in: context)
      return [.open(AddTaskForm.view(defaults, in: context))]
    }.hinted("add"),
    Binding.onTask(.open) { view, task, context in [view.openDetail(of: task, in: context)] }
      .hinted("open").keepingItsPlace(),
    Binding.moveOneColumn.hinted("move").keepingItsPlace(),
    Binding.markDone.hinted("done").keepingItsPlace(),
    Binding.edit.hinted("edit").keepingItsPlace(), Binding.delete.hinted("delete").keepingItsPlace(), .pickStatus,
    Binding.commentOrAnswer.hinted("answer") { view, _ in view.task?.work.question != nil },
    Binding.changePriority,
    Binding.abandonOrRestore.hinted("abandon") { view, _ in !view.marks.isEmpty },
    Binding.onTask(.mark) { view, task, context in
      view.marks.toggle(task)
      return view.move(.steps(1), in: context)
    }.hinted("mark") { view, _ in view.marks.isEmpty && view.table != nil },
    Binding(.markAll) { view, _ in
      view.marks.toggleAll(view.shown)
      return []
    }.hinted("mark all") { view, _ in view.search.isShown && view.marks.isEmpty }
      .unavailable("The search has a mistake.") { view, _ in view.search.problem != nil }
      .unavailable("No task matches.") { view, _ in view.board.grouped.isEmpty },
    .copyID, .openLink, .editComment, .deleteComment,
  ]

  private static let finding: [Binding<BoardView>] = [
    Binding(.search) { $0.startSearch(in: $1) }.hinted("search"),
    Binding(.filter) { view, _ in [.open(FilterPanel(query: view.search.query))] },
    Binding(.clear) { view, context in
      guard view.marks.isEmpty else {
        view.marks = Marks()
        return []
      }
      return view.search.isShown ? view.clearSearch(in: context) : [.setFilter(TaskFilter())]
    }.hinted { view, context in
      guard view.marks.isEmpty else { return "unmark" }
      return view.search.isShown || context.filterCount > 0 ? "clear" : nil
    },
    Binding.palette.hinted("actions"),
  ]

  private static let ofReview: [Binding<BoardView>] =
    [.diff] + Binding.verdicts + [
      Binding(.inbox) { _, _ in [.open(InboxScreen())] },
      Binding(.nextHandoff) { $0.goToNextNeed(in: $1) }.asNavigation()
        .unavailable("Nothing needs you.") { _, context in context.attention.needs.isEmpty },
      .agentMenu, .queue, .start, .plan, .chain, .release, .attach, .shell, .runQueue,
      Binding(.agents) { _, _ in [.open(AgentsScreen())] }.aboutAgents(),
    ]

  private static let ofViews: [Binding<BoardView>] = [
    Binding(.table) { $0.toggleTable(in: $1) },
    Binding(.dock) { view, context in
      view.wantsDock = view.dock(in: context) == nil
      return []
    },
    scrollKeys.hinted { _, _ in nil },
    Binding(.completed) { view, _ in [.open(CompletedScreen(search: view.search))] },
    Binding(.log) { _, _ in [.open(LogScreen())] },
  ]

  private static let ofProgram: [Binding<BoardView>] = [
    Binding(.sync) { _, _ in ManualSync.start }.unavailable { _, context in
      switch context.data.sync.phase {
      case .local: context.explain(.noRemote)
      case .off: context.explain(.syncIsOff)
      case .synced, .syncing, .offline, .error: nil
      }
    },
    Binding(.syncDetails) { _, _ in [.open(Page.sync)] },
    Binding(.settings) { _, _ in [.open(SettingsScreen())] },
    .help, quit,
  ]

  /// Moves a task to a column. If the task is marked, all marked tasks move with it.
  func drop(_ task: TaskSummary, on column: Column) -> [Directive] {
    Request.move(marks.contains(task) ? targets : [task]) { column.status(forDropFrom: $0.status) }.directives
  }

  /// Opens a task's detail. If the dock already shows it, the focus moves there.
  func openDetail(of task: TaskSummary, in context: Context) -> Directive {
    .open(dock(in: context) == nil ? DetailPanel(task) : DetailPanel(inDock: pane))
  }

  private mutating func goToNextNeed(in context: Context) -> [Directive] {
    let tasks = shown
    // If no card is selected, the search starts after the selected column.
    let firstOfLaterColumn = tasks.firstIndex { Column($0.status).rawValue > board.column.rawValue }
    let start = tasks.firstIndex { $0.id == task?.id }.map { $0 + 1 } ?? firstOfLaterColumn ?? 0
    let needs = (tasks[start...] + tasks[..<start]).filter { $0.need(at: context.now) != nil }
    if let next = needs.first { select(next.id) }
    let hidden = context.attention.needs.count - needs.count
    return hidden > 0 ? [.say("The filter or search hides \(hidden) of the tasks that need you.")] : []
  }

  private mutating func go(to column: Column) -> [Directive] {
    board.go(to: column)
    return []
  }

  private mutating func carry(to column: Column) -> [Directive] {
    board.carry?.target = column
    return []
  }
}

extension Context {
  /// Whether there is, or ever was, a task.
  var hasTasks: Bool { data.overview.hasHistory || !data.overview.tasks.isEmpty }
}
