import TransitDomain

/// The column that the table is sorted by, and the direction.
struct TableSorting: Equatable, Sendable {
  private(set) var order: TaskOrder = .priority
  var isReversed: Bool = false

  mutating func shift(by step: Int) {
    let columns = TableColumn.all
    let index = columns.firstIndex { $0.order == order } ?? 0
    order = columns[index.cycled(by: step, count: columns.count)].order
    isReversed = false
  }

  /// Sorts by a column. Choosing the same column again reverses the order.
  mutating func choose(_ wanted: TaskOrder) {
    isReversed = wanted == order && !isReversed
    order = wanted
  }
}
