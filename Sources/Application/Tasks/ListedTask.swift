import TransitDomain

/// A task as a list shows it, with its project.
package struct ListedTask: Equatable, Sendable {
  package let task: TaskSummary
  package let project: Project
  /// When it was read.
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
}
