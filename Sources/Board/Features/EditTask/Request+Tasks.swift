import TransitApplication
import TransitDomain

extension Request {
  /// Changes tasks as one transaction and one undo step.
  static func update(_ updates: [TaskUpdate], describedAs description: String) -> Request {
    .write(description) { [.tasksWritten(try $0.tasks.update(updates, by: $0.actor()), .edit)] }
  }

  /// Applies a response, such as queue or release, to tasks. It fails if any of them has changed since it was shown.
  static func respond(_ action: ResponseAction, to tasks: [TaskSummary]) -> Request {
    .write("\(action.rawValue) for \(tasks.label)") { workspace in
      let outcomes = try workspace.inbox.respond(
        action, to: .named(tasks.map { .id($0.id) }), seen: tasks.map { Seen($0) }, by: workspace.actor())
      return [.tasksWritten(outcomes, .edit)]
    }
  }

  /// Moves each task to the status that `status` returns. It fails if any task's status has changed since it was shown.
  /// Returns nil if there is nothing to move.
  static func move(_ tasks: [TaskSummary], to status: (TaskSummary) -> Status?) -> Request? {
    let moves = tasks.compactMap { task in status(task).flatMap { $0 == task.status ? nil : (task: task, status: $0) } }
    guard let first = moves.first else { return nil }
    let place = moves.allSatisfy { $0.status == first.status } ? " to " + first.status.title : ""
    return .update(
      moves.map { .move($0.task, to: $0.status) }, describedAs: "the move of \(moves.map(\.task).label)\(place)")
  }
}

extension Request? {
  var directives: [Directive] { map { [.request($0)] } ?? [] }
}

extension [TaskSummary] {
  /// A short name for the tasks, such as `T-42` or `40 tasks`.
  var label: String { count == 1 ? self[0].fullLabel : count.counting("task") }
}
