import TransitDomain
import TransitStore

/// The projects and tasks that the board shows.
package struct Overview: Sendable {
  /// Identifies the state of the store that an overview was read from.
  package struct Revision: Equatable, Sendable {
    fileprivate let position: Snapshot.Position
    fileprivate let landmark: Snapshot.Landmark?
    fileprivate let findings: MergeFindings
    fileprivate let pullRequests: PullRequestFile
    /// The claim on each held task. These tasks are read again on every refresh, because a claim can change without a
    /// write: its process ends, a hook reports on it, or a pull shows that its agent has gone quiet.
    fileprivate var claims: [UUID: Claim] = [:]
    /// What Transit is doing with each task, which changes without a write too.
    fileprivate var chores: [UUID: Chore] = [:]
    /// Whether any task comes after another, so that a write to one task can change what is shown of the others.
    fileprivate var hasLinks: Bool = false
  }

  /// What has changed since a revision.
  package struct Difference: Sendable {
    package let base: Revision
    /// The new summary of each task that was written to. The value is nil if the task is not on the board.
    package fileprivate(set) var tasks: [UUID: TaskSummary?] = [:]
    /// The tasks that got more than a progress report, and so may have new entries in the log.
    package fileprivate(set) var logged: Set<UUID> = []
    package fileprivate(set) var deleted: Set<UUID> = []
  }

  /// All projects, including archived ones, sorted by name.
  package fileprivate(set) var projects: [Project] = []
  /// The unfinished and the lately finished tasks of every project, in no particular order.
  package fileprivate(set) var tasks: [TaskSummary] = []
  package fileprivate(set) var hasHistory: Bool = false
  /// Changes after every write, even one that the overview does not show, and when the journal is replaced.
  package fileprivate(set) var revision: Revision?
  /// Set if only the changed tasks were read. `tasks` is then empty until `completed(from:)` is called.
  package fileprivate(set) var difference: Difference?

  package init() {}

  /// Returns the overview with its `tasks` filled in, by applying the difference to the earlier overview's.
  package func completed(from earlier: Overview) -> Overview {
    guard let difference else { return self }
    var tasks = earlier.tasks
    for (id, task) in difference.tasks {
      switch (tasks.position(of: id), task) {
      case (let index?, let task?): tasks[index] = task
      case (let index?, nil): tasks.remove(at: index)
      case (nil, let task?): tasks.append(task)
      case (nil, nil): break
      }
    }
    var whole = self
    whole.tasks = tasks
    return whole
  }
}

extension TaskService {
  /// Reads the projects and tasks that the board shows.
  /// - Parameter known: The caller's last revision. If few tasks have changed since, only those are read.
  package func overview(since known: Overview.Revision? = nil) throws(TransitError) -> Overview {
    try store.read { snapshot in
      var overview = Overview()
      let projects = try snapshot.projects()
      overview.projects = projects.values.byName
      overview.hasHistory = snapshot.highestNumber > 0
      var revision = Overview.Revision(
        position: snapshot.position, landmark: snapshot.landmark, findings: snapshot.findings,
        pullRequests: snapshot.pullRequests)
      func shown(_ task: TaskSummary) -> TaskSummary? {
        if task.hasLinks { revision.hasLinks = true }
        if let claim = task.work.claim { revision.claims[task.id] = claim }
        revision.chores[task.id] = task.work.chore
        return projects[task.projectID] != nil && Board.shows(task, at: snapshot.now) ? task : nil
      }
      if let known, let written = try snapshot.fewChanges(since: known) {

        revision.hasLinks = known.hasLinks
        let unsettled = Set(known.claims.keys).union(known.chores.keys).union(snapshot.chores.keys)
        let tasks = try snapshot.histories(unsettled.union(written.compactMap(\.taskID))).mapValues {
          $0.summary.flatMap(shown)
        }
        overview.difference = Overview.Difference(
          base: known, tasks: tasks, logged: Set(written.filter { !$0.isOnlyProgress }.compactMap(\.taskID)),
          deleted: Set(written.filter(\.isDeletion).compactMap(\.taskID)))
      } else {
        try snapshot.forEachTask(includingFinished: false) { if let task = shown($0) { overview.tasks.append(task) } }
      }
      overview.revision = revision
      return overview
    }
  }
}

extension Snapshot {
  /// Returns the changes to tasks since a revision. Returns nil if everything must be read again: after more
  /// than 50 changes, a change to a project or to what a task waits for, or a replaced journal.
  fileprivate func fewChanges(since known: Overview.Revision) throws -> [Change]? {
    guard known.position.journalID == position.journalID, known.landmark.map(has) == true, known.findings == findings,
      known.pullRequests == pullRequests,
      (0...50).contains(position.entryCount - known.position.entryCount)
    else { return nil }
    var changes: [Change] = []
    try forEachEntry(from: known.position.offset) { changes.append($0.change) }
    let affectsLinks = changes.contains {
      $0.sets(.after) || $0.sets(.approved) || $0.sets(.stepOf)
        || (known.hasLinks
          && ($0.sets(.status) || $0.sets(.deleted) || $0.touchesNumber || $0.context.code?.mergeState != nil))
    }
    return affectsLinks || changes.contains { $0.taskID == nil } ? nil : changes
  }
}
