import TransitDomain

/// The tasks that the next action applies to. They can be gathered over several searches.
struct Marks: Sendable {
  private var ids: Set<UUID> = []

  var isEmpty: Bool { ids.isEmpty }
  var count: Int { ids.count }

  func contains(_ task: TaskSummary) -> Bool { !ids.isEmpty && ids.contains(task.id) }

  mutating func toggle(_ task: TaskSummary) { ids.formSymmetricDifference([task.id]) }

  /// Marks them all, or unmarks them if they all are.
  mutating func toggleAll(_ tasks: [TaskSummary]) {
    if tasks.allSatisfy(contains) {
      ids.subtract(tasks.map(\.id))
    } else {
      ids.formUnion(tasks.map(\.id))
    }
  }

  /// A task that a change has abandoned or taken out of sight loses its mark, so that no later action hits it unseen.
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
