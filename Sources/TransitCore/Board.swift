/// Tasks grouped and ordered as the board shows them.
package struct Board: Sendable {
  /// How long a finished task stays, in milliseconds.
  package static let finishedLifetime: Int = 48 * Timestamp.hour

  private var columns: [[TaskSummary]] = Column.allCases.map { _ in [] }

  package init(tasks: [TaskSummary], now: Timestamp) {
    self.init(inCardOrder: tasks.filter { Self.shows($0, at: now) }.sorted(by: Self.inCardOrder))
  }

  package init(inCardOrder tasks: some Sequence<TaskSummary>) {
    for task in tasks { columns[Column(task.status).rawValue].append(task) }
  }

  /// Column by column.
  package var all: [TaskSummary] { Array(columns.joined()) }

  package subscript(column: Column) -> [TaskSummary] { columns[column.rawValue] }

  package var isEmpty: Bool { columns.allSatisfy(\.isEmpty) }

  package func position(of id: UUID) -> (column: Column, index: Int)? {
    for column in Column.allCases {
      if let index = self[column].firstIndex(where: { $0.id == id }) { return (column, index) }
    }
    return nil
  }

  /// When a task leaves the board, if it ever does.
  package static func expiry(of task: TaskSummary) -> Timestamp? {
    task.status.isTerminal ? task.standing.completed?.adding(milliseconds: finishedLifetime) : nil
  }

  package static func shows(_ task: TaskSummary, at now: Timestamp) -> Bool {
    expiry(of: task).map { now < $0 } ?? true
  }

  /// Handoffs on top, abandoned tasks last, and otherwise the latest change first.
  package static func inCardOrder(_ left: TaskSummary, _ right: TaskSummary) -> Bool {
    func rank(_ task: TaskSummary) -> Int {
      if task.status.isHandoff { return 0 }
      return task.status == .abandoned ? 2 : 1
    }
    if rank(left) != rank(right) { return rank(left) < rank(right) }
    if left.standing.changed != right.standing.changed { return left.standing.changed > right.standing.changed }
    return TaskSummary.inNumberOrder(right, left)
  }
}
