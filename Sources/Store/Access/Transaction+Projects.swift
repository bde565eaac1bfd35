import TransitDomain

extension Snapshot {
  /// Counts the tasks of some projects, whatever their status. Deleted tasks do not count.
  package func taskCounts(of projects: Set<UUID>) throws -> [UUID: Int] {
    var counts: [UUID: Int] = [:]
    guard !projects.isEmpty else { return counts }
    try forEachTask(includingFinished: true) {
      if projects.contains($0.projectID) { counts[$0.projectID, default: 0] += 1 }
    }
    return counts
  }
}

extension Transaction {
  /// Brings back each deleted project that has a task, as it does if another machine had added one meanwhile.
  package func restoreProjectsWithTasks() throws {
    let deleted = Set(try snapshot.projectsWithDeleted().values.filter(\.isDeleted).map(\.id))
    for id in try snapshot.taskCounts(of: deleted).keys { try record(.project(id, [.deleted(false)]), by: .transit) }
  }
}
