import TransitDomain
import TransitStore

/// A summary of the projects: what needs the user, and what is being worked on, queued, overdue or finished.
package struct CheckIn: Sendable {
  /// The first items of a list, with the length of the whole list.
  package struct Excerpt<Element: Sendable>: Sendable {
    package let shown: [Element]
    package let total: Int

    init(_ all: [Element], limit: Int = 20) {
      shown = Array(all.prefix(limit))
      total = all.count
    }
  }

  package struct ProjectCounts: Sendable {
    package let project: Project
    fileprivate var counts: [Column: Int] = [:]

    /// The number of tasks in a column. The last column counts only those finished since the check-in's start.
    package subscript(column: Column) -> Int { counts[column] ?? 0 }
  }

  package let since: Timestamp
  package let needsYou: Excerpt<InboxItem>
  package let working: Excerpt<ListedTask>
  package let queued: Excerpt<ListedTask>
  package let overdue: Excerpt<ListedTask>
  package let finished: Excerpt<ListedTask>
  package let projects: Excerpt<ProjectCounts>
}

extension InboxService {
  /// - Parameter project: By default, all that are not archived.
  /// - Parameter since: By default, a day ago.
  package func checkIn(on project: ProjectReference?, since: Timestamp?, zone: Zone) throws(TransitError) -> CheckIn {
    try tasks.mergeWatch.look()
    return try tasks.store.read { snapshot in
      let now = snapshot.now
      let since = since ?? now.adding(milliseconds: -Timestamp.day)
      let projects =
        try project.map { [try snapshot.project($0)] }
        ?? snapshot.projects().values.byName.filter { !$0.isArchived }
      let tasks = try snapshot.tasks(of: projects.byID, openOrFinishedSince: since)
      let open = tasks.filter { !$0.task.status.isTerminal }
      let inQueueOrder = TaskSummary.inQueueOrder(in: zone)
      let queued = open.filter { $0.isQueued && !$0.task.work.isProposed }.sorted { inQueueOrder($0.task, $1.task) }
      let today = zone.day(of: now)
      let overdue = open.filter { $0.task.isOverdue(on: today, in: zone) }.sorted { inQueueOrder($0.task, $1.task) }
      let finished = tasks.filter(\.task.status.isTerminal).sorted { $0.task.finished > $1.task.finished }
      return CheckIn(
        since: since, needsYou: CheckIn.Excerpt(try snapshot.inbox(of: projects).map(\.withoutSecrets)),
        working: CheckIn.Excerpt(open.filter { $0.agentState == .working }), queued: CheckIn.Excerpt(queued),
        overdue: CheckIn.Excerpt(overdue), finished: CheckIn.Excerpt(finished),
        projects: CheckIn.Excerpt(Self.count(tasks, in: projects), limit: 50))
    }
  }

  private static func count(_ tasks: [ListedTask], in projects: [Project]) -> [CheckIn.ProjectCounts] {
    var counts: [UUID: [Column: Int]] = [:]
    for listed in tasks { counts[listed.project.id, default: [:]][Column(listed.task.status), default: 0] += 1 }
    return projects.map { CheckIn.ProjectCounts(project: $0, counts: counts[$0.id] ?? [:]) }
  }
}

extension Snapshot {
  /// Returns the projects' tasks that are open or were finished since the given time, sorted by number.
  fileprivate func tasks(of projects: [UUID: Project], openOrFinishedSince since: Timestamp) throws -> [ListedTask] {
    var tasks: [ListedTask] = []
    try forEachTask(includingFinished: now - since >= Board.finishedLifetime) { task in
      guard let project = projects[task.projectID], !task.status.isTerminal || task.finished >= since else { return }
      tasks.append(ListedTask(task: task, project: project, now: now))
    }
    return tasks.sorted { TaskSummary.inNumberOrder($0.task, $1.task) }
  }
}
