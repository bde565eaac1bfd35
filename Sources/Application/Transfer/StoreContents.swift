import TransitDomain
import TransitStore

/// Everything that the store held at one moment. Tasks are read one at a time, so they need not all fit in memory.
package struct StoreContents {
  private struct Entry {
    let id: UUID
    let number: Int
    let created: Timestamp
    let changes: StoredChanges

  }

  /// The projects with their changes, sorted by name.
  package let projects: [(row: ProjectService.Row, changes: [Change])]
  /// The changes whose task or project is incomplete, or whose subject this version does not know.
  package let otherChanges: [Change]
  private let entries: [Entry]
  private let projectsByID: [UUID: Project]
  private var graph: TaskGraph = TaskGraph()
  private let now: Timestamp

  init(_ snapshot: Snapshot) throws {
    let known = try snapshot.projects()
    var entries: [Entry] = []
    entries.reserveCapacity(min(snapshot.highestNumber, snapshot.position.entryCount))
    var linked: Set<UUID> = []
    var others = try snapshot.changesOfUnknownSubjects()
    for id in snapshot.projectIDs where known[id] == nil { others += try snapshot.changes(ofProject: id) }
    try snapshot.forEachHistory { history in
      guard let task = history.summary, !task.isDeleted, known[task.projectID] != nil else {
        others += try history.changes()
        return
      }
      if task.hasLinks { linked.formUnion(task.linkedIDs) }
      entries.append(Entry(id: task.id, number: task.number ?? .max, created: task.created, changes: history.stored))
    }
    entries.sort { ($0.number, $0.created, $0.id) < ($1.number, $1.created, $1.id) }
    self.entries = entries
    // Only the tasks that others refer to are kept in memory.
    var graph = TaskGraph()
    if !linked.isEmpty {
      try snapshot.forEachHistory {
        if linked.contains($0.id), let task = $0.summary, !task.isDeleted { graph.add(task) }
      }
    }
    self.graph = graph
    projects = try ProjectService.rows(known.values.byName, in: snapshot).map {
      ($0, try snapshot.changes(ofProject: $0.project.id).inMergeOrder)
    }
    otherChanges = others.inMergeOrder
    projectsByID = known
    now = snapshot.now
  }

  /// Calls `body` with each task, in order of number.
  package func forEachTask(_ body: (DetailedTask) throws -> Void) throws {
    for entry in entries {
      var task = try required(TaskRecord(id: entry.id, changes: entry.changes.read()), "created")
      task.set(graph.prerequisites(of: task.summary, cycles: []))
      try body(DetailedTask(task: task, project: required(projectsByID[task.summary.projectID], "project"), now: now))
    }
  }
}
