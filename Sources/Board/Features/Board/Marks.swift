import TransitDomain

/// The marked tasks, which the next action applies to. Marks are kept when the search changes.
struct Marks: Sendable {
  private var ids: Set<UUID> = []

  var isEmpty: Bool { ids.isEmpty }
  var count: Int { ids.count }

  func contains(_ task: TaskSummary) -> Bool { !ids.isEmpty && ids.contains(task.id) }

  mutating func toggle(_ task: TaskSummary) { ids.formSymmetricDifference([task.id]) }

  /// Marks all the tasks, or unmarks them if all are already marked.
  mutating func toggleAll(_ tasks: [TaskSummary]) {
    if tasks.allSatisfy(contains) {
      ids.subtract(tasks.map(\.id))
    } else {
      ids.formUnion(tasks.map(\.id))
    }
  }

  /// Unmarks the tasks that a store change has abandoned or hidden, so that no later action changes them unnoticed.
  mutating func follow(from before: [TaskSummary], to after: [TaskSummary], among all: [TaskSummary]) {
    guard !ids.isEmpty else { return }
    let statuses = Dictionary(after.filter(contains).map { ($0.id, $0.status) }) { first, _ in first }
    for task in before.filter(contains) {
      let status = statuses[task.id]
      if status == nil || (status == .abandoned && task.status != .abandoned) { ids.remove(task.id) }
    }
    ids.formIntersection(all.map(\.id))
  }
}
