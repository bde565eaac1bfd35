import TransitDomain
import TransitStore

/// The latest part of what happened to all tasks.
package struct ActivityLog: Sendable {
  /// The entries, newest first.
  package fileprivate(set) var entries: [Activity] = []
  /// The date of the oldest entry if the limit was reached, so that there may be older ones. Otherwise it is nil.
  package fileprivate(set) var cutoff: Timestamp?

  /// Replaces the entries of some tasks with those that were read again.
  package mutating func replace(tasks: Set<UUID>, with fresh: [Activity]) {
    entries = (fresh + entries.filter { !tasks.contains($0.task.id) }).newestFirst
  }

  /// Adds entries, and keeps those of the latest `limit` moments. A bulk change is one moment, so it stays whole.
  fileprivate mutating func add(_ more: [Activity], limit: Int) {
    entries += more
    guard entries.count >= limit else { return }
    let moments = Set(entries.map(\.item.date.milliseconds)).sorted(by: >)
    guard moments.count >= limit else { return }
    let oldest = Timestamp(milliseconds: moments[limit - 1])
    cutoff = oldest
    entries.removeAll { $0.item.date < oldest }
  }
}

extension TaskService {
  /// How many tasks are read before checking whether the log is full.
  private static let batchSize: Int = 100

  /// What happened to one task or to all, newest first.
  package func activity(of reference: TaskReference? = nil, since: Timestamp? = nil, limit: Int) throws(TransitError)
    -> [Activity]
  {
    guard let reference else { return Array(try log(since: since, limit: limit).entries.prefix(limit)) }
    return try store.read { snapshot in
      let entries = try snapshot.activity(of: [snapshot.resolve(reference).detail().task], since: since)
      return Array(entries.newestFirst.prefix(limit))
    }
  }

  /// Reads the entries of the latest `limit` moments at which something happened that matches the query.
  /// - Parameter only: The tasks to read, or nil for all.
  package func log(since: Timestamp?, limit: Int, matching query: Query = Query(), only: Set<UUID>? = nil)
    throws(TransitError) -> ActivityLog
  {
    try store.read { snapshot in
      var filter = TaskFilter()
      filter.query = query
      let query = try snapshot.withCommentMatches(filter).query
      var log = ActivityLog()
      var rest = try (only?.map { (changed: snapshot.now, id: $0) } ?? snapshot.latelyChanged(since: since))[...]
      while let next = rest.first, next.changed >= log.cutoff ?? next.changed {
        let records = try snapshot.tasks(Set(rest.prefix(Self.batchSize).map(\.id))).values
        let entries = try snapshot.activity(of: Array(records), since: since)
        log.add(
          entries.filter { query.isEmpty || query.matches($0.task, text: $0.searchableText) }, limit: max(1, limit))
        rest = rest.dropFirst(Self.batchSize)
      }
      log.entries = log.entries.newestFirst
      return log
    }
  }
}

extension Snapshot {
  /// Returns the tasks that have changed since a moment, the latest first.
  fileprivate func latelyChanged(since: Timestamp?) throws -> [(changed: Timestamp, id: UUID)] {
    var dates: [(changed: Timestamp, id: UUID)] = []
    try forEachTask(includingFinished: true) { task in
      if task.changed >= since ?? task.changed { dates.append((task.changed, task.id)) }
    }
    return dates.sorted(by: >)
  }

  fileprivate func activity(of records: [TaskRecord], since: Timestamp?) throws -> [Activity] {
    let projects = try projects()
    return records.flatMap { record -> [Activity] in
      guard !record.summary.isDeleted, let project = projects[record.summary.projectID] else { return [] }
      let items = record.timeline.filter { $0.date >= since ?? $0.date }.folded
      return items.reversed().map { Activity($0, of: record.summary, in: project) }
    }
  }
}

extension [Activity] {
  /// The entries by date and then by task number, both descending. Those of one task and moment keep their order.
  fileprivate var newestFirst: [Activity] {
    let order = indices.sorted { left, right in
      guard self[left].item.date == self[right].item.date else { return self[left].item.date > self[right].item.date }
      return self[left].task.id != self[right].task.id && TaskSummary.inNumberOrder(self[right].task, self[left].task)
    }
    return order.map { self[$0] }
  }
}
