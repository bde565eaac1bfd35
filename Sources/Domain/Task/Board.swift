/// Tasks grouped and ordered as the board shows them.
package struct Board: Sendable {
  /// How long a finished task stays on the board, in milliseconds.
  package static let finishedLifetime: Int = 48 * Timestamp.hour

  package typealias Cards = [TaskSummary]

  private var columns: [Cards] = Column.allCases.map { _ in [] }

  package init(tasks: [TaskSummary], now: Timestamp) {
    self.init(inCardOrder: tasks.filter { Self.shows($0, at: now) }.inCardOrder(at: now))
  }

  /// Creates a board from tasks that are already in the order of their `CardRank`.
  /// - Parameter matches: For each task, whether to show it. By default, all are shown.
  package init(inCardOrder tasks: [TaskSummary], showing matches: [Bool]? = nil) {
    for index in tasks.indices where matches?[index] ?? true {
      columns[Column(tasks[index].status).rawValue].append(tasks[index])
    }
  }

  /// The tasks of all columns, from left to right.
  package var all: [TaskSummary] { Array(columns.joined()) }
  package var isEmpty: Bool { columns.allSatisfy(\.isEmpty) }

  package subscript(column: Column) -> Cards { columns[column.rawValue] }

  package func position(of id: UUID) -> (column: Column, index: Int)? {
    for column in Column.allCases {
      if let index = columns[column.rawValue].position(of: id) { return (column, index) }
    }
    return nil
  }

  /// For each task, whether it is on the board and passes the filter.
  /// - Parameter texts: Each task's `searchableText`, or an empty array if the caller has not cached them.
  package static func matches(of filter: TaskFilter, among tasks: [TaskSummary], texts: [FoldedText], at now: Timestamp)
    -> [Bool]
  {
    let allowsAll = filter == TaskFilter()
    return tasks.enumerated().map { index, task in
      guard shows(task, at: now) else { return false }
      return allowsAll || filter.matches(task, text: texts.isEmpty ? nil : texts[index])
    }
  }

  /// When a task leaves the board, if it ever does.
  package static func expiry(of task: TaskSummary) -> Timestamp? {
    if task.isDeleted { return .unknown }
    // A finished task stays for as long as the inbox has news of it.
    guard task.status.isTerminal, task.work.overruled.isEmpty, !task.isUnmerged else { return nil }
    return task.standing.completed?.adding(milliseconds: finishedLifetime)
  }

  package static func shows(_ task: TaskSummary, at now: Timestamp) -> Bool {
    expiry(of: task).map { now < $0 } ?? true
  }
}

/// Where a card stands in its column. Handoffs come first, then the other cards that need the user, then the rest by
/// priority and the latest move. Finished cards go by time alone, with the abandoned ones last.
package struct CardRank: Comparable, Sendable {
  private let group: Int
  private let priority: Priority
  private let moved: Timestamp
  private let number: Int
  private let created: Timestamp

  package init(_ task: TaskSummary, at now: Timestamp) {
    group =
      switch task.status {
      case .readyForImplementation, .readyForReview: 0
      case .done: 2
      case .abandoned: 3
      default: task.need(at: now) == nil ? 2 : 1
      }
    priority = task.status.isTerminal ? .standard : task.priority
    moved = task.standing.changed
    number = task.number ?? .max
    created = task.created
  }

  package static func < (left: CardRank, right: CardRank) -> Bool {
    (left.group, left.priority, right.moved, right.number, right.created)
      < (right.group, right.priority, left.moved, left.number, left.created)
  }
}

extension [TaskSummary] {
  package func inCardOrder(at now: Timestamp) -> [TaskSummary] {
    let ranks = map { CardRank($0, at: now) }
    return indices.sorted { ranks[$0] < ranks[$1] }.map { self[$0] }
  }
}
