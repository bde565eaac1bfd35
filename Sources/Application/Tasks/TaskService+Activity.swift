import TransitDomain
import TransitStore

extension TaskService {
  /// What happened to one task or to all, newest first.
  package func activity(of reference: TaskReference? = nil, since: Timestamp? = nil, limit: Int) throws(TransitError)
    -> [Activity]
  {
    try store.read { snapshot in
      let projects = try snapshot.projects()
      let records =
        try reference.map { [try snapshot.resolve($0).detail().task] }
        ?? snapshot.latelyChanged(since: since, limit: limit)
      let entries = records.flatMap { record -> [Activity] in
        guard let project = projects[record.summary.projectID] else { return [] }
        let items = record.timeline.filter { $0.date >= since ?? $0.date }.folded
        return items.reversed().map { Activity($0, of: record.summary, in: project) }
      }
      return Array(entries.sorted { $0.item.date > $1.item.date }.prefix(limit))
    }
  }
}

extension Snapshot {
  fileprivate func latelyChanged(since: Timestamp?, limit: Int) throws -> [TaskRecord] {
    var dates: [(changed: Timestamp, id: UUID)] = []
    try forEachTask(includingFinished: true) { task in
      if task.changed >= since ?? task.changed { dates.append((task.changed, task.id)) }
    }
    let records = try tasks(Set(dates.sorted(by: >).prefix(limit).map(\.id))).values
    return records.sorted { TaskSummary.inNumberOrder($1.summary, $0.summary) }
  }
}
