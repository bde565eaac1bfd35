import TransitDomain

// Works out the `Prerequisites` of the tasks that a snapshot hands out. A task without links costs nothing extra.
extension Snapshot {
  /// Returns the prerequisites of each of these tasks that has any. Their own values may be newer than the snapshot's.
  package func prerequisites(of tasks: [TaskSummary]) throws -> [UUID: Prerequisites] {
    let linked = tasks.filter(\.hasLinks)
    guard !linked.isEmpty else { return [:] }
    var graph = TaskGraph()
    for task in tasks { add(task, to: &graph) }
    try load(linked.flatMap(\.linkedIDs), into: &graph)
    // A cycle can lead through any unfinished task, so those are all read if a link leads further.
    if linked.contains(where: { !$0.status.isTerminal && ($0.after + $0.stepIDs).contains(where: graph.leadsOn) }) {
      try addLiveTasks(to: &graph)
    }
    let cycles = graph.tasksInCycles()
    return Dictionary(linked.map { ($0.id, graph.prerequisites(of: $0, cycles: cycles)) }) { $1 }
  }

  /// Returns a graph of these tasks and of all that they come after, directly or not.
  package func graph(from tasks: [TaskSummary]) throws -> TaskGraph {
    var graph = TaskGraph()
    for task in tasks { add(task, to: &graph) }
    try addLiveTasks(to: &graph)
    var seen = Set(tasks.map(\.id))
    var edge = Array(seen)
    while !edge.isEmpty {
      edge = graph.predecessors(of: edge).filter { seen.insert($0).inserted }
      try load(edge, into: &graph)
    }
    return graph
  }

  /// Calls `body` with each task after giving it its prerequisites.
  /// - Parameter known: Every task on the board, or nil if the caller has skipped some.
  func complete(_ tasks: [TaskSummary], among known: [TaskSummary]?, _ body: (TaskSummary) throws -> Void) throws {
    guard !tasks.isEmpty else { return }
    let found = try known == nil ? prerequisites(of: tasks) : [:]
    var graph = TaskGraph()
    if let known {
      for task in known { graph.add(task) }
      try load(tasks.lazy.flatMap(\.linkedIDs), into: &graph)
    }
    let cycles = graph.tasksInCycles()
    for var task in tasks {
      task.prerequisites = found[task.id] ?? graph.prerequisites(of: task, cycles: cycles)
      try body(task)
    }
  }

  private func load(_ ids: some Sequence<UUID>, into graph: inout TaskGraph) throws {
    guard case let missing = graph.missing(among: ids), !missing.isEmpty else { return }
    for row in try index.rows(for: missing).values {
      if let task = row.state?.summary { add(task, to: &graph) }
    }
  }

  private func addLiveTasks(to graph: inout TaskGraph) throws {
    try index.forEachLiveLine { line in
      if let task = try index.summary(in: line), !graph.missing(among: [task.id]).isEmpty { add(task, to: &graph) }
    }
  }

  private func add(_ stored: TaskSummary, to graph: inout TaskGraph) {
    var task = stored
    findings.apply(to: &task)
    graph.add(task)
  }
}
