/// Some tasks, with the links that say which of them comes after which.
package struct TaskGraph: Sendable {
  private struct Node {
    let link: Prerequisites.Link
    /// A task is done only after its steps, so those count too.
    let after: [UUID]
    /// It is kept only if it has steps or is one, since a graph may hold every task.
    let task: TaskSummary?
  }

  private var nodes: [UUID: Node] = [:]

  package init() {}

  /// Adds a task, or replaces it.
  package mutating func add(_ task: TaskSummary) {
    let state: Prerequisites.State =
      switch task.status {
      case _ where task.isDeleted: .deleted
      case .done: task.isUnmerged ? .unmerged : .met
      case .abandoned: .abandoned
      default: .open
      }
    nodes[task.id] = Node(
      link: Prerequisites.Link(id: task.id, number: task.number, state: state),
      after: task.hasLinks ? task.after + task.stepIDs : [], task: task.planning == Planning() ? nil : task)
  }

  /// Returns those of the tasks that the graph does not have.
  package func missing(among ids: some Sequence<UUID>) -> Set<UUID> { Set(ids.lazy.filter { nodes[$0] == nil }) }

  /// Returns the tasks that one of these comes directly after.
  package func predecessors(of ids: some Sequence<UUID>) -> [UUID] { ids.flatMap { nodes[$0]?.after ?? [] } }

  /// Whether the task is unfinished and comes after another, so that a cycle could lead through it.
  package func leadsOn(from id: UUID) -> Bool { nodes[id].map { $0.link.state == .open && !$0.after.isEmpty } ?? false }

  /// - Parameter cycles: The result of `tasksInCycles`.
  package func prerequisites(of task: TaskSummary, cycles: Set<UUID>) -> Prerequisites {
    var result = Prerequisites()
    result.links = task.after.map { nodes[$0]?.link ?? Prerequisites.Link(id: $0, number: nil, state: .unknown) }
    if result.links.count > 1 { result.links.sort { $0.number ?? .max < $1.number ?? .max } }
    result.steps = task.stepIDs.map { id in
      nodes[id].flatMap { $0.task?.planning.stepOf == task.id ? $0.link : nil }
        ?? Prerequisites.Link(id: id, number: nil, state: .unknown)
    }
    if let parent = task.planning.stepOf.flatMap({ nodes[$0] }) {
      result.parent = parent.link
      result.parentsSpec = parent.task?.planning.approved
      result.isWithdrawn = parent.task?.stepIDs.contains(task.id) != true
    }
    result.isInCycle = !cycles.isEmpty && cycles.contains(task.id)
    return result
  }

  /// Returns the unfinished tasks that come after themselves, by way of other unfinished ones.
  package func tasksInCycles() -> Set<UUID> {
    // Take away each task that waits for no other that is left. What remains is in a cycle, or comes after one.
    var waiting: [UUID: Int] = [:]
    var followers: [UUID: [UUID]] = [:]
    var free: [UUID] = []
    for (id, node) in nodes where node.link.state == .open && !node.after.isEmpty {
      let earlier = node.after.filter(leadsOn)
      for other in earlier { followers[other, default: []].append(id) }
      if earlier.isEmpty { free.append(id) } else { waiting[id] = earlier.count }
    }
    while let id = free.popLast() {
      for follower in followers[id] ?? [] {
        waiting[follower] = waiting[follower].flatMap { $0 > 1 ? $0 - 1 : nil }
        if waiting[follower] == nil { free.append(follower) }
      }
    }
    return Set(
      waiting.keys.filter { id in
        predecessors(of: [id]).contains { path(from: $0, to: id, throughFinished: false) != nil }
      })
  }

  /// Returns a shortest chain of tasks in which each comes after the next, with both ends, or nil if there is none.
  package func path(from start: UUID, to end: UUID, throughFinished: Bool = true) -> [Prerequisites.Link]? {
    var reachedFrom: [UUID: UUID] = [:]
    var queue = [start][...]
    while let id = queue.popFirst() {
      guard let node = nodes[id], throughFinished || node.link.state == .open else { continue }
      if id == end { return sequence(first: id) { reachedFrom[$0] }.compactMap { nodes[$0]?.link }.reversed() }
      for next in node.after where next != start && reachedFrom[next] == nil {
        reachedFrom[next] = id
        queue.append(next)
      }
    }
    return nil
  }
}
