import TerminalKit
import TransitCore
import TransitServices

extension AppState {
  mutating func performOnBoard(_ action: Action) -> [Effect] {
    guard fault == nil else { return [.load] }
    if let carry = board.carry { return perform(action, carrying: carry) }
    if board.isSearching, action != .up, action != .down {
      board.isSearching = false
      if action == .confirm { return [] }
    }
    let page = max(1, (screen.height - 6) / 4)
    if let row = board.row.moved(by: action, count: board.grouped[board.column].count, page: page) {
      board.go(to: board.column, row: row)
      return []
    }
    // Acting on the selection settles it, even if the person never moved it.
    board.go(to: board.column)
    switch action {
    case .left, .right: board.go(to: board.column.shifted(by: action == .left ? -1 : 1))
    case .next, .previous: board.go(to: Column.allCases[(board.column.rawValue + (action == .next ? 1 : 4)) % 5])
    case .column(let column): board.go(to: column)
    case .nextHandoff: goToNextHandoff()
    case .add: openAddForm()
    case .filter: layers.append(.filter(FilterPanel()))
    case .settings: layers.append(.settings(SettingsScreen()))
    case .completed: return openCompleted()
    case .search: board.isSearching = true
    case .cancel:
      board.search = TextField()
      return filterChanged()
    case .sync: return syncNow()
    case .syncDetails: layers.append(.page(.sync))
    default: return board.selected.map { perform(action, on: $0) } ?? []
    }
    return []
  }

  /// Whether a key is worth a hint on the board as it is.
  func isUsefulOnBoard(_ action: Action) -> Bool {
    guard fault == nil else { return action == .quit }
    return switch action {
    case .confirm, .pickUp, .moveLeft, .edit: board.selected != nil
    case .nextHandoff: board.handoffCount > 0
    case .cancel: board.showsSearch
    case .search, .completed: overview.hasHistory || !overview.tasks.isEmpty
    default: true
    }
  }

  mutating func pointOnBoard(_ kind: Input.Mouse, at targets: [Target]) -> [Effect] {
    var column: Column?
    for case .column(let found) in targets { column = found }
    switch kind {
    case .press:
      (board.isSearching, board.carry) = (false, nil)
      if case .card(let id) = targets.first, let position = board.grouped.position(of: id) {
        board.pressed = (id, board.selected?.id == id)
        board.go(to: position.column, row: position.index)
      } else if let column {
        board.go(to: column)
      }
    case .drag:
      guard let task = board.selected, task.id == board.pressed?.id, let column else { break }
      if board.carry != nil || column != board.column { board.carry = BoardState.Carry(task: task, target: column) }
    case .release:
      guard let pressed = board.pressed, let task = board.selected, task.id == pressed.id else { break }
      let wasDragged = board.carry != nil
      (board.pressed, board.carry) = (nil, nil)
      if let column, column != board.column { return drop(task, on: column) }
      if pressed.wasSelected, !wasDragged, column != nil { return [.loadTask(task.id, .open)] }
    case .wheelUp, .wheelDown:
      if board.carry == nil { board.scroll(column ?? board.column, by: kind == .wheelUp ? -1 : 1) }
    }
    return []
  }

  mutating func regroup() {
    let carried = board.carry?.task
    board.regroup(overview.tasks.filter { projects[$0.projectID]?.isArchived == false }, now: now)
    if let carried, board.carry == nil { say("\(carried.label) was moved by someone else, so it is put down.") }
  }

  /// Applies new ticks or a new search, and moves the selection to a match if its column has none.
  mutating func filterChanged() -> [Effect] {
    regroup()
    if board.selected == nil, let column = Column.allCases.first(where: { !board.grouped[$0].isEmpty }) {
      board.go(to: column)
    }
    guard board.fullFilter.search.isEmpty else { return [.countOlder(board.fullFilter)] }
    board.olderMatches = 0
    return []
  }

  mutating func copyID(of task: TaskSummary) -> [Effect] {
    say("Copied \(task.handle)")
    return [.copy(task.handle)]
  }

  mutating func syncNow() -> [Effect] {
    switch sync.phase {
    case .local: say("No remote is set. Set one in Settings (\(Keymap.name(of: .settings))).")
    case .off: say("Sync is off. Switch it on in Settings (\(Keymap.name(of: .settings))).")
    default: isSyncing = true
    }
    return isSyncing ? [.syncNow] : []
  }

  private mutating func perform(_ action: Action, on task: TaskSummary) -> [Effect] {
    switch action {
    case .confirm: return [.loadTask(task.id, .open)]
    case .edit: return [.loadTask(task.id, .edit)]
    case .moveLeft, .moveRight: return drop(task, on: board.column.shifted(by: action == .moveLeft ? -1 : 1))
    case .copyID: return copyID(of: task)
    case .pickUp: board.carry = BoardState.Carry(task: task, target: board.column)
    case .comment: layers.append(.form(.comment(on: task)))
    default: break
    }
    return []
  }

  private mutating func perform(_ action: Action, carrying carry: BoardState.Carry) -> [Effect] {
    switch action {
    case .left, .right: board.carry?.target = carry.target.shifted(by: action == .left ? -1 : 1)
    case .column(let column): board.carry?.target = column
    case .confirm, .cancel:
      (board.carry, board.pressed) = (nil, nil)
      if action == .confirm { return drop(carry.task, on: carry.target) }
    default: break
    }
    return []
  }

  private func drop(_ task: TaskSummary, on column: Column) -> [Effect] {
    column.status(forDropFrom: task.status).map { [.updateTask(task.id, TaskEdit(status: $0), .move)] } ?? []
  }

  private mutating func goToNextHandoff() {
    let handoffs = Column.allCases.flatMap { column in
      board.grouped[column].prefix(while: \.status.isHandoff).indices.map { (column: column, row: $0) }
    }
    let later = handoffs.first { ($0.column.rawValue, $0.row) > (board.column.rawValue, board.row) }
    guard let next = later ?? handoffs.first else { return say("No handoff is waiting.") }
    board.go(to: next.column, row: next.row)
  }
}
