import TransitDomain

/// A task as a list shows it, with its project.
package struct ListedTask: Equatable, Sendable {
  package let task: TaskSummary
  package let project: Project
  /// The time at which the task was read from the store.
  let now: Timestamp

  package var isQueued: Bool { task.work.queue != nil && !project.isArchived }
  package var agentState: AgentState? { task.agentState(at: now) }
}

/// A task with all its history, and its project.
package struct DetailedTask: Equatable, Sendable {
  package let task: TaskRecord
  package let project: Project
  let now: Timestamp

  package var listed: ListedTask { ListedTask(task: task.summary, project: project, now: now) }
  package var withComments: CommentedTask { CommentedTask(listed: listed, comments: task.comments) }
}

/// A task with its comments, and without the rest of its history.
package struct CommentedTask: Sendable {
  package let listed: ListedTask
  package let comments: [Comment]
}
