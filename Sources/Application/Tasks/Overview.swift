import TransitDomain
import TransitStore

/// All that an open board shows.
package struct Overview: Sendable {
  /// The state of the store that an overview shows.
  package struct Revision: Equatable, Sendable {
    fileprivate let position: Snapshot.Position
    fileprivate let landmark: Snapshot.Landmark?
    /// Whether each session that holds a claim has ended. That changes with no write.
    fileprivate var sessions: [String: Bool] = [:]
    /// The tasks that agents on other machines hold, with the last pull. A pull may show that an agent has turned quiet.
    fileprivate var heldElsewhere: [UUID: Timestamp] = [:]
  }

  /// What has changed since a revision.
  package struct Difference: Sendable {
    package let base: Revision
    /// Each task that was written to, or nil for one that is not on the board.
    package fileprivate(set) var tasks: [UUID: TaskSummary?] = [:]
  }

  /// By name, archived ones included.
  package fileprivate(set) var projects: [Project] = []
  /// The unfinished and the lately finished tasks of every project, in no set order.
  package fileprivate(set) var tasks: [TaskSummary] = []
  package fileprivate(set) var hasHistory: Bool = false
  /// Differs after every write, also to what the overview does not hold, and when another journal is put in place.
  package fileprivate(set) var revision: Revision?
  /// If there is one, `tasks` is empty until `complete(from:)`.
  package fileprivate(set) var difference: Difference?

  package init() {}

  /// Takes over the tasks of the overview that the difference is based on, without copying them.
  package mutating func complete(from earlier: inout Overview) {
    guard let difference else { return }
    swap(&tasks, &earlier.tasks)
    for (id, task) in difference.tasks {
      switch (tasks.position(of: id), task) {
      case (let index?, let task?): tasks[index] = task
      case (let index?, nil): tasks.remove(at: index)
      case (nil, let task?): tasks.append(task)
      case (nil, nil): break
      }
    }
  }
}

extension TaskService {
  /// - Parameter known: Lets it read only the tasks that have changed since, if they are few.
  package func overview(since known: Overview.Revision? = nil) throws(TransitError) -> Overview {
    try store.read { snapshot in
      var overview = Overview()
      let projects = try snapshot.projects()
      overview.projects = projects.values.byName
      overview.hasHistory = snapshot.highestNumber > 0
      var revision = Overview.Revision(position: snapshot.position, landmark: snapshot.landmark)
      func shown(_ task: TaskSummary) -> TaskSummary? {
        if let agent = task.work.claim?.agent, let session = agent.session {
          revision.sessions[session] = agent.hasEnded
        }
        if let pull = task.work.claim?.knownUntil { revision.heldElsewhere[task.id] = pull }
        return projects[task.projectID] != nil && Board.shows(task, at: snapshot.now) ? task : nil
      }
      if let known, let written = try snapshot.fewTasksWritten(since: known) {
        revision.sessions = known.sessions
        let tasks = try snapshot.histories(written.union(known.heldElsewhere.keys)).mapValues {
          $0.summary.flatMap(shown)
        }
        overview.difference = Overview.Difference(base: known, tasks: tasks)
      } else {
        try snapshot.forEachTask(includingFinished: false) { if let task = shown($0) { overview.tasks.append(task) } }
      }
      overview.revision = revision
      return overview
    }
  }
}

extension Snapshot {
  /// Nil if more has changed than a few tasks.
  fileprivate func fewTasksWritten(since known: Overview.Revision) throws -> Set<UUID>? {
    guard known.position.journalID == position.journalID, known.landmark.map(has) == true,
      (0...50).contains(position.entryCount - known.position.entryCount),
      known.sessions.allSatisfy({ hasEnded(session: $0.key) == $0.value })
    else { return nil }
    var subjects: [UUID?] = []
    try forEachEntry(from: known.position.offset) { subjects.append($0.change.taskID) }
    return subjects.contains(nil) ? nil : Set(subjects.compactMap { $0 })
  }
}
