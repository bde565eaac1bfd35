import TransitDomain
import TransitStore

/// A search as the caller gave it. `resolved(in:at:)` looks up its project, parses its query and returns a
/// `TaskFilter`.
package struct TaskSearch: Sendable {
  package var filter: TaskFilter
  package var project: ProjectReference?
  package var query: String
  package var milestone: String?
  /// Leaves done and abandoned tasks out, unless a status or the query asks for them.
  package var prefersUnfinished: Bool = false

  package init(_ filter: TaskFilter = TaskFilter(), project: ProjectReference? = nil, query: String = "") {
    self.filter = filter
    self.project = project
    self.query = query
  }

  func resolved(in snapshot: Snapshot, at now: Timestamp) throws -> TaskFilter {
    var resolved = filter
    if let project { resolved.projectIDs = [try snapshot.project(project).id] }
    if !query.isEmpty {
      resolved.query = try Query(query, when: When(now: now, zone: .local), projects: snapshot.projects().values.byName)
    }
    if let milestone { resolved.query = resolved.query.narrowed(toMilestone: milestone) }
    // Check names against the tasks on the board first, which usually avoids reading the finished ones.
    let isNew = !query.isEmpty || milestone != nil
    if isNew, resolved.query.usesNames,
      (try? resolved.query.checkNames(against: snapshot.namesInUse(includingFinished: false))) == nil
    {
      try resolved.query.checkNames(against: snapshot.namesInUse(includingFinished: true))
    }
    if prefersUnfinished, filter.statuses.isEmpty, !resolved.query.asksForFinished { resolved.unfinishedOnly = true }
    return try snapshot.withCommentMatches(resolved)
  }
}

/// The tasks that a command is about.
package enum TaskSelection: Sendable {
  case named([TaskReference])
  case matching(TaskSearch)

  func references(in snapshot: Snapshot) throws -> [TaskReference] {
    switch self {
    case .named(let references): return references
    case .matching(let search):
      let filter = try search.resolved(in: snapshot, at: snapshot.now)
      guard !filter.query.isEmpty else { throw TransitError.badInput(.blankQuery) }
      return try snapshot.tasks(matching: filter, in: .number).map { .id($0.task.id) }
    }
  }
}

extension Snapshot {
  func namesInUse(includingFinished: Bool) throws -> NamesInUse {
    var names = NamesInUse()
    try forEachTask(includingFinished: includingFinished) { names.add($0) }
    return names
  }

  /// Returns the matching tasks in order, without their descriptions, which no list shows. A task whose project has not
  /// been synced yet is left out.
  func tasks(matching filter: TaskFilter, in order: TaskOrder) throws -> [ListedTask] {
    let projects = try projectsWithDeleted()
    var tasks: [TaskSummary] = []
    try forEachTask(
      includingFinished: filter.reachesFinishedTasks, includingDeleted: filter.query.asksForDeleted,
      withDescriptions: !filter.search.isEmpty || !filter.query.isEmpty, clue: filter.clue
    ) {
      guard filter.matches($0) else { return }
      tasks.append($0)
      if $0.description != nil { tasks[tasks.count - 1].description = nil }
    }
    return order.positions(of: tasks, projects: projects, zone: .local).compactMap { index in
      projects[tasks[index].projectID].map { ListedTask(task: tasks[index], project: $0, now: now) }
    }
  }
}
