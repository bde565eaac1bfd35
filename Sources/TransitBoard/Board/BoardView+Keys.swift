import TransitCore

extension Action {
  static let nextHandoff: Action = Action("next-handoff", "go to the next handoff", "!")
  static let quit: Action = Action("quit", "quit", "q")
  fileprivate static let nextColumn: Action = Action("next-column", "go to the next column", .tab)
  fileprivate static let previousColumn: Action = Action("previous-column", "go to the previous column", .backTab)
  fileprivate static let pickUp: Action = Action("pick-up", "pick the card up", " ")
  fileprivate static let drop: Action = Action("drop", "drop it", " ", .enter)
  fileprivate static let putBack: Action = Action("put-back", "put it back", .escape)
  fileprivate static let moveLeft: Action = Action("move-left", "move the card one column left", "H")
  fileprivate static let moveRight: Action = Action("move-right", "move the card one column right", "L")
  fileprivate static let sync: Action = Action("sync", "sync now", "r")

  fileprivate static let columns: [(Action, Column)] = zip(["1", "2", "3", "4", "5"], Column.allCases).map {
    key, column in
    (Action("column-\(column.rawValue + 1)", "go to \(column.title)", key), column)
  }
}

extension BoardView {
  static let table: KeyTable<BoardView> = KeyTable(
    "Board", lastingHints: 2, selecting, acting, Binding.undoAndRedo, leaving)

  static let carryingKeys: KeyTable<BoardView> = KeyTable(
    "Carrying a card",
    [
      Binding.sideways("carry it one column") { view, step, _ in view.carry(to: view.board.focus.shifted(by: step)) }
        .hinted("carry"),
      Binding(Action.columns, "carry it to a column") { view, column, _ in view.carry(to: column) },
      Binding(.drop) { view, _ in
        guard let carry = view.board.putDown() else { return [] }
        return view.drop(carry.task, on: carry.target)
      }.hinted("drop"),
      Binding(.putBack) { view, _ in
        view.board.putDown()
        return []
      }.hinted("put back"),
    ])

  /// Until the store is loaded, and while it cannot be read.
  static let waitingKeys: KeyTable<BoardView> = KeyTable("Board", [Binding.help.hinted { _, _ in nil }, quit])

  private static let quit: Binding<BoardView> = Binding(.quit) { _, _ in [.quit] }.hinted("quit")

  private static let selecting: [Binding<BoardView>] =
    [Binding.sideways("select a column") { view, step, _ in view.go(to: view.board.column.shifted(by: step)) }]
    + Binding.vertical("select a card") { $0.move($1, in: $2) } + [
      Binding(Action.columns, "go to a column") { view, column, _ in view.go(to: column) },
      Binding([(.nextColumn, 1), (.previousColumn, -1)], "go to the next or previous column") { view, step, _ in
        view.go(to: Column.allCases[view.board.column.rawValue.cycled(by: step, count: Column.allCases.count)])
      },
    ]

  private static let acting: [Binding<BoardView>] = [
    Binding(.add) { _, context in [.open(AddTaskForm.view(in: context))] }.hinted("add"),
    Binding.onTask(.open) { _, task, _ in [.open(DetailPanel(task))] }.hinted("open"),
    Binding.onTask(.pickUp) { view, task, _ in
      view.board.carry = BoardState.Carry(task: task, target: view.board.column)
      return []
    }.hinted("pick up"),
    Binding([(.moveLeft, -1), (.moveRight, 1)], "move the card one column") { view, step, _ in
      view.task.map { view.drop($0, on: view.board.column.shifted(by: step)) } ?? []
    }.hinted("move").needingTask(),
    Binding.onTask(.edit) { _, task, context in [.open(FormView(EditTaskForm(task, in: context)))] }.hinted("edit"),
    Binding.onTask(.comment) { _, task, _ in [.open(FormView(CommentForm(on: task)))] },
    Binding(.nextHandoff) { view, _ in
      view.board.goToNextHandoff()
      return []
    }.hinted("handoff").unavailable("No handoff is waiting.") { view, _ in view.board.handoffCount == 0 },
    Binding(.search, "search by name, description or ID") { view, _ in view.startSearch() }
      .hinted("search") { _, context in context.hasTasks },
    Binding(.filter) { _, _ in [.open(FilterPanel())] },
    Binding(.clearSearch) { $0.clearSearch(in: $1) }.hinted("clear search") { view, _ in view.search.isShown },
  ]

  private static let leaving: [Binding<BoardView>] = [
    Binding(.completed) { view, _ in [.open(CompletedScreen(search: view.search.text))] }
      .hinted("completed") { _, context in context.hasTasks },
    .copyID,
    Binding(.sync) { _, _ in [.effect(.syncNow)] }.unavailable { _, context in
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

  private mutating func go(to column: Column) -> [Reply] {
    board.go(to: column)
    return []
  }

  private mutating func carry(to column: Column) -> [Reply] {
    board.carry?.target = column
    return []
  }
}

extension Context {
  /// Whether there is, or ever was, a task.
  var hasTasks: Bool { data.overview.hasHistory || !data.overview.tasks.isEmpty }
}
