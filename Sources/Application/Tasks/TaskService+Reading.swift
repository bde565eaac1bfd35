import TransitDomain
import TransitStore

extension TaskService {

  package func detail(_ reference: TaskReference, includingDeleted: Bool = false) throws(TransitError) -> DetailedTask {
    try store.read { try $0.resolve(reference, includingDeleted: includingDeleted).detail() }
  }

  /// Returns a task after looking whether its code has been merged or taken out meanwhile.
  package func currentDetail(_ reference: TaskReference) throws(TransitError) -> DetailedTask {
    let found = try detail(reference)
    return try mergeWatch.look(knowing: [found.task.summary]) || mergeWatch.verify([found.listed])
      ? detail(reference) : found
  }

  package func summary(_ reference: TaskReference, includingDeleted: Bool = false) throws(TransitError) -> TaskSummary {
    try store.read { try $0.resolve(reference, includingDeleted: includingDeleted).summary }
  }

  package func query(_ search: TaskSearch, in order: TaskOrder = .number) throws(TransitError) -> [ListedTask] {
    func read() throws(TransitError) -> [ListedTask] {
      try store.read { try $0.tasks(matching: search.resolved(in: $0, at: store.now()), in: order) }
    }
    let tasks = try read()
    return try mergeWatch.look(knowing: tasks.lazy.map(\.task).filter(\.awaitsMerge)) ? read() : tasks
  }

  /// Returns the task if it matches the search, and nil otherwise. Throws if the task does not exist.
  package func query(_ reference: TaskReference, _ search: TaskSearch) throws(TransitError) -> DetailedTask? {
    let found = try currentDetail(reference)
    return try store.read { try search.resolved(in: $0, at: store.now()).matches(found.task.summary) ? found : nil }
  }

  /// The latest `limit` done and abandoned tasks that match, without descriptions, and how many match in all.
  /// - Parameter olderOnly: Leaves out those that are still on the board, and those of archived projects.
  package func finished(
    _ filter: TaskFilter, limit: Int, olderOnly: Bool = false
  ) throws(TransitError) -> (tasks: [TaskSummary], total: Int) {
    try store.read { snapshot in
      let projects = try snapshot.projectsWithDeleted()
      let filter = try snapshot.withCommentMatches(filter)
      let now = store.now()
      var tasks: [TaskSummary] = []
      var total: Int = 0
      func keepLatest() {
        tasks.sort { ($0.finished, $0.number ?? .max, $0.id) > ($1.finished, $1.number ?? .max, $1.id) }
        tasks.removeLast(max(0, tasks.count - limit))
      }
      try snapshot.forEachTask(
        includingFinished: true, includingDeleted: filter.query.asksForDeleted, clue: filter.clue
      ) { task in
        guard task.isClosed, let project = projects[task.projectID], filter.matches(task) else { return }
        if olderOnly, project.isArchived || Board.shows(task, at: now) { return }
        total += 1
        tasks.append(task)
        tasks[tasks.count - 1].description = nil
        if tasks.count > 4 * limit { keepLatest() }
      }
      keepLatest()
      return (tasks, total)
    }
  }

  package func report(
    _ period: Report.Period, zone: Zone, of search: TaskSearch
  ) throws(TransitError) -> Report {
    try store.read { snapshot in
      let filter = try search.resolved(in: snapshot, at: store.now())
      let projects = try snapshot.projects()
      var report = Report(period: period, zone: zone)
      try snapshot.forEachHistory(since: zone.moment(period.first)) { history in
        guard let task = history.summary, !task.isDeleted, report.concerns(task), filter.matches(task),
          let project = projects[task.projectID],
          let record = try history.record()
        else { return }
        report.add(record, in: project)
      }
      return report
    }
  }

  /// Returns the tasks that have a change stamped more than an hour in the future, sorted by number.
  package func stampedAhead() throws(TransitError) -> [(task: TaskSummary, stamp: Timestamp)] {
    try store.read { snapshot in
      var found: [(task: TaskSummary, stamp: Timestamp)] = []
      try snapshot.forEachHistory { history in
        let stamp = Timestamp(milliseconds: try history.clock() / 1000)
        if stamp - snapshot.now > Timestamp.hour, let task = history.summary { found.append((task, stamp)) }
      }
      return found.sorted { TaskSummary.inNumberOrder($0.task, $1.task) }
    }
  }
}
