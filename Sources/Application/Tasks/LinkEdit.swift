import TransitDomain
import TransitStore

/// Changes to the tasks that a task comes after.
package struct LinkEdit: Equatable, Sendable {
  /// Whether to remove every link that is not among `added`.
  package var replacesAll: Bool
  package var added: [TaskReference]
  package var removed: [TaskReference]

  package init(adding added: [TaskReference] = [], removing removed: [TaskReference] = [], replacingAll: Bool = false) {
    self.added = added
    self.removed = removed
    replacesAll = replacingAll
  }

  /// Reads words such as `T-3`, `4` or `3,4`. The word `none` removes the links that are there.
  package init(reading typed: [String]) throws(TransitError) {
    let words = typed.flatMap { $0.split { $0 == "," || $0.isWhitespace } }.map { $0.lowercased() }
    let tasks = try words.filter { $0 != "none" }.map(TaskReference.init(reading:))
    self.init(adding: tasks, replacingAll: tasks.count < words.count)
  }

  func fields(for task: TaskSummary, in snapshot: Snapshot) throws -> [TaskField] {
    guard self != LinkEdit() else { return [] }
    let wanted = Set(try snapshot.resolve(added).map(\.id))
    // A task that has not arrived yet cannot be looked up, and must still be removable.
    let unwanted =
      try replacesAll
      ? task.after : removed.map { if case .id(let id) = $0 { id } else { try snapshot.resolve($0).id } }
    return unwanted.filter { !wanted.contains($0) }.map { .after($0, false) } + wanted.sorted().map { .after($0, true) }
  }
}

extension TaskService {
  /// Makes each task come after the one with the next lower number.
  package func chain(_ tasks: [TaskSummary], by actor: Actor) throws(TransitError) -> [Outcome] {
    let ordered = tasks.sorted(by: TaskSummary.inNumberOrder)
    let updates = zip(ordered, ordered.dropFirst()).map { earlier, later in
      var edit = TaskEdit()
      edit.after = LinkEdit(adding: [.id(earlier.id)])
      return TaskUpdate(.id(later.id), edit)
    }
    return try update(updates, by: actor)
  }
}

extension Snapshot {
  /// Throws if a link that these writes have added would make a task come after itself.
  func checkNoCycle(after outcomes: [TaskService.Outcome]) throws {
    let linked = outcomes.filter { $0.change?.sets(.after) == true }
    guard !linked.isEmpty else { return }
    let graph = try graph(from: linked.map(\.after.summary))
    for outcome in linked {
      for earlier in outcome.after.summary.after where !outcome.before.after.contains(earlier) {
        guard let path = graph.path(from: earlier, to: outcome.before.id) else { continue }
        throw TransitError.badInput(.cycle([outcome.before.typedID] + path.map(\.typedID)))
      }
    }
  }
}
