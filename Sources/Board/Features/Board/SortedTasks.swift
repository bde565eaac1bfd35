import TransitApplication
import TransitDomain

/// All tasks of the board, kept sorted and prepared for searching, so that each key of a search only has to filter
/// them.
struct SortedTasks: Sendable {
  /// The tasks, in the order of the cards.
  private(set) var tasks: [TaskSummary] = []
  private(set) var hasDueDays: Bool = false
  /// The length of the longest name, in bytes, which is quicker to find than its width and never much less.
  private(set) var longestName: Int = 0
  /// When an agent will have been quiet for so long that its card must move up.
  private(set) var expiry: Timestamp?
  private var revision: Overview.Revision?
  private var texts: [FoldedText] = []
  /// The cached order of the table, as positions in `tasks`, and the sorting that it was made for.
  private var rowOrder: (sorting: TableSorting, positions: [Int])?

  init() {}

  init(in context: Context) {
    let active = Set(context.activeProjects.map(\.id))
    tasks = context.data.overview.tasks.filter { active.contains($0.projectID) }.inCardOrder(at: context.now)
    for task in tasks { noteExpiry(of: task, at: context.now) }
    hasDueDays = tasks.contains(where: \.hasDueDay)
    longestName = tasks.reduce(0) { max($0, $1.name.utf8.count) }
    revision = context.data.overview.revision
  }

  /// Returns the tasks that have changed since the last update, or nil if everything must be rebuilt.
  func changes(in context: Context) -> [UUID: TaskSummary?]? {
    if let expiry, expiry <= context.now { return nil }
    return context.data.overview.difference.flatMap { $0.base == revision ? $0.tasks : nil }
  }

  /// Brings the tasks up to date. If only single tasks have changed, they are moved without sorting again.
  mutating func update(in context: Context) {
    guard let changes = changes(in: context) else {
      self = SortedTasks(in: context)
      return
    }
    revision = context.data.overview.revision
    rowOrder = nil
    let keepsTexts = !texts.isEmpty
    for (id, task) in changes {
      if let index = tasks.position(of: id) {
        tasks.remove(at: index)
        if keepsTexts { texts.remove(at: index) }
      }
      guard let task, context.project(of: task)?.isArchived == false else { continue }
      let index = place(for: task, at: context.now)
      noteExpiry(of: task, at: context.now)
      tasks.insert(task, at: index)
      if keepsTexts { texts.insert(task.searchableText, at: index) }
      hasDueDays = hasDueDays || task.hasDueDay
      longestName = max(longestName, task.name.utf8.count)
    }
  }

  private mutating func noteExpiry(of task: TaskSummary, at now: Timestamp) {
    guard let quiet = task.work.claim?.lastSeen.adding(milliseconds: Work.quietAfter), quiet > now else { return }
    expiry = min(expiry ?? quiet, quiet)
  }

  private func place(for task: TaskSummary, at now: Timestamp) -> Int {
    let rank = CardRank(task, at: now)
    var range = tasks.indices
    while !range.isEmpty {
      let middle = range.lowerBound + range.count / 2
      range = CardRank(tasks[middle], at: now) < rank ? middle + 1..<range.upperBound : range.lowerBound..<middle
    }
    return range.lowerBound
  }

  mutating func prepareForSearch() {
    if texts.count != tasks.count { texts = tasks.map(\.searchableText) }
  }

  /// Returns, for each task, whether the board shows it under this filter.
  func matches(of filter: TaskFilter, at now: Timestamp) -> [Bool] {
    Board.matches(of: filter, among: tasks, texts: texts, at: now)
  }

  /// Returns the matching tasks in the table's order. Finished tasks come last, unless the table is sorted by status.
  mutating func rows(_ matches: [Bool], sorting: TableSorting, in context: Context) -> [TaskSummary] {
    if rowOrder?.sorting != sorting {
      var positions = sorting.order.positions(of: tasks, projects: context.data.projectsByID, zone: context.zone)
      if sorting.isReversed { positions.reverse() }
      if sorting.order != .status {
        positions = positions.filter { !tasks[$0].status.isTerminal } + positions.filter { tasks[$0].status.isTerminal }
      }
      rowOrder = (sorting, positions)
    }
    return (rowOrder?.positions ?? []).filter { matches[$0] }.map { tasks[$0] }
  }
}

extension TaskSummary {
  fileprivate var hasDueDay: Bool { metadata[PlanKey.due.rawValue] != nil }
}

extension [TaskSummary] {
  /// Returns the task to select after a store change. This array is the old list, and `index` is the old selection.
  ///
  /// The selection follows its task. If that task is gone or was just abandoned, the selection stays where the user was
  /// working: on the next task that is still in this list, or else on the one before.
  func selection(from index: Int, after shown: [TaskSummary], stays: (TaskSummary) -> Bool = { _ in true }) -> UUID? {
    guard indices.contains(index) else { return nil }
    func isStillThere(_ old: TaskSummary, as new: TaskSummary?) -> Bool {
      new.map { $0.status != .abandoned || old.status == .abandoned } ?? false
    }
    let selected = self[index]
    if isStillThere(selected, as: shown.first { $0.id == selected.id }) { return selected.id }
    let byID = Dictionary(shown.filter(stays).map { ($0.id, $0) }) { first, _ in first }
    return (self[index...] + self[..<index].reversed()).first { isStillThere($0, as: byID[$0.id]) }?.id
  }
}
