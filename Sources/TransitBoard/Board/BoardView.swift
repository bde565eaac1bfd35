import TerminalKit
import TransitCore
import TransitServices

/// The five columns: the view that all others stand in front of.
struct BoardView: View, TaskPointer, Searchable {
  var board: BoardState
  var search: SearchField = SearchField()
  /// How many completed tasks that have left the board match the search.
  private(set) var olderMatches: Int = 0
  /// Whether there are tasks to show, and no fault to show in their place.
  private(set) var isReady: Bool = false

  private var hasDueDays: Bool = false

  init(now: Timestamp) { board = BoardState(now: now) }

  var presentation: Presentation { .screen }
  var task: TaskSummary? { board.selected }

  var keys: KeyTable<BoardView> {
    if !isReady { return Self.waitingKeys }
    if board.carry != nil { return Self.carryingKeys }
    return search.hasFocus ? Self.searchKeys : Self.table
  }

  /// The ticks and the search together.
  func filter(in context: Context) -> TaskFilter {
    var filter = context.filter
    filter.search = SearchText(search.text)
    return filter
  }

  mutating func type(_ typed: Typed, in context: Context) -> [Reply]? {
    if isReady { board.settleSelection() }
    return typeInSearch(typed, in: context)
  }

  mutating func notice(_ notice: Notice, in context: Context) -> [Reply] {
    switch notice {
    case .dataChanged: return regroup(in: context) + countOlder(.refresh, in: context)
    case .filterChanged: return searchChanged(in: context)
    case .timePassed:
      guard let expiry = board.nextExpiry, expiry <= context.now else { return [] }
      return regroup(in: context)
    case .taskTouched(let id):
      board.select(id)
      return []
    case .taskAdded(let task):
      board.select(task.id)
      return [
        .say("Added \(task.label)" + (filter(in: context).matches(task) ? "" : ", which the filter or search hides"))
      ]
    default: return []
    }
  }

  mutating func layOut(in context: Context) {
    isReady = context.hasLoaded && context.fault == nil
    board.settle(in: BoardLayout(screen: context.screen, showsSearch: search.isShown), context)
  }

  func nextChange(in context: Context) -> Timestamp? {
    let midnight = hasDueDays ? context.zone.moment(context.when.today.adding(1)) : nil
    return [board.nextExpiry, midnight].compactMap { $0 }.min()
  }

  mutating func move(_ movement: Movement, in context: Context) -> [Reply] {
    let page = (context.screen.height - 6) / 4
    board.go(
      to: board.column, row: movement.position(from: board.row, count: board.grouped[board.column].count, page: page))
    return []
  }

  /// Applies new ticks or a new search, and moves the selection to a match if its column has none.
  mutating func searchChanged(in context: Context) -> [Reply] {
    let replies = regroup(in: context)
    if board.selected == nil, let column = Column.allCases.first(where: { !board.grouped[$0].isEmpty }) {
      board.go(to: column)
    }
    return replies + countOlder(.afterPause, in: context)
  }

  func drop(_ task: TaskSummary, on column: Column) -> [Reply] {
    column.status(forDropFrom: task.status).map { [.request(.move(task, to: $0))] } ?? []
  }

  private mutating func regroup(in context: Context) -> [Reply] {
    let carried = board.carry?.task
    let tasks = context.data.overview.tasks.filter { context.project(of: $0)?.isArchived == false }
    hasDueDays = tasks.contains { $0.metadata[PlanKey.due.rawValue] != nil }
    board.regroup(Board(tasks: tasks, filter: filter(in: context), now: context.now))
    guard let carried, board.carry == nil else { return [] }
    return [.say("\(carried.label) was moved by someone else, so it is put down.")]
  }

  private mutating func countOlder(_ timing: Request.Timing, in context: Context) -> [Reply] {
    let filter = filter(in: context)
    guard !filter.search.isEmpty else {
      olderMatches = 0
      return []
    }
    let request = read("older matches", timing) { workspace in
      try workspace.tasks.finished(filter, limit: 0, olderOnly: true).total
    } then: { view, count in
      view.olderMatches = view.search.text.isBlank ? 0 : count
    }
    return [request]
  }
}
