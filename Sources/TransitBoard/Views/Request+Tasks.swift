import TransitCore
import TransitServices

extension Request {
  /// Changes tasks as one transaction and one undo step.
  static func update(_ updates: [TaskUpdate], describedAs description: String) -> Request {
    .write(description) { [.tasksWritten(try $0.tasks.update(updates, by: $0.user), .edit)] }
  }

  /// Moves a task, unless its status is no longer the one that the person saw.
  static func move(_ task: TaskSummary, to status: Status) -> Request {
    .update([.move(task, to: status)], describedAs: "the move of \(task.fullLabel) to \(status.title)")
  }
}
