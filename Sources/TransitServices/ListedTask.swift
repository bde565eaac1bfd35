import TransitCore

/// A task as a list shows it, with its project.
package struct ListedTask: Equatable, Sendable {
  package let task: TaskSummary
  package let project: Project
}

/// A task with all its history, and its project.
package struct DetailedTask: Equatable, Sendable {
  package let task: TaskRecord
  package let project: Project

  package var listed: ListedTask { ListedTask(task: task.summary, project: project) }
}
