import TerminalKit
import TransitDomain

/// The rows of the table, which one is selected, and how far they are scrolled.
struct TableState: Sendable {
  let sorting: TableSorting
  private(set) var rows: [TaskSummary] = []
  private(set) var row: Int = 0
  private(set) var scroll: Int = 0

  init(sorting: TableSorting) { self.sorting = sorting }

  var selected: TaskSummary? { rows.dropFirst(row).first }

  mutating func show(_ tasks: [TaskSummary]) {
    rows = tasks
    select(row: row)
  }

  mutating func select(row wanted: Int) { row = wanted.clamped(below: rows.count) }
  mutating func select(_ id: UUID) { row = rows.position(of: id) ?? row }
  mutating func move(_ movement: Movement, page: Int) {
    row = movement.position(from: row, count: rows.count, page: page)
  }
  mutating func settle(height: Int) {
    scroll = scroll.scrolled(toShow: row..<row + 1, height: height, total: rows.count)
  }
}

struct TableSorting: Equatable, Sendable {
  private(set) var order: TaskOrder = .priority
  var isReversed: Bool = false

  mutating func shift(by step: Int) {
    let columns = TableColumn.all
    let index = columns.firstIndex { $0.order == order } ?? 0
    order = columns[index.cycled(by: step, count: columns.count)].order
    isReversed = false
  }

  /// A second choice of the same column turns the order round.
  mutating func choose(_ wanted: TaskOrder) {
    isReversed = wanted == order && !isReversed
    order = wanted
  }
}
