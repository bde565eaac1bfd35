import TransitDomain

/// A task with its project, as it was read at one moment.
package struct InProject<Task: Equatable & Sendable>: Equatable, Sendable {
  package let task: Task
  package let project: Project
  package let now: Timestamp
}

package typealias ListedTask = InProject<TaskSummary>
package typealias DetailedTask = InProject<TaskRecord>
/// A task without its history, which is much less to read.
package typealias CommentedTask = (listed: ListedTask, comments: [Comment])

extension ListedTask {
  package var isQueued: Bool { task.work.queue != nil && !project.isArchived }
  package var agentState: AgentState? { task.agentState(at: now) }
}

extension DetailedTask {
  package var listed: ListedTask { ListedTask(task: task.summary, project: project, now: now) }
  package var withComments: CommentedTask { (listed, task.comments) }
}
