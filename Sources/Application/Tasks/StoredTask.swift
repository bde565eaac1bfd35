import TransitDomain
import TransitStore

/// A task as a write sees it. Its past is read only if it is asked for, so a write costs the same however long that is.
package struct StoredTask: Sendable {
  package let summary: TaskSummary
  package let project: Project
  private let history: TaskHistory
  private let now: Timestamp

  /// Nil unless both the task and its project have arrived.
  init?(_ history: TaskHistory, among projects: [UUID: Project], at now: Timestamp) {
    guard let summary = history.summary, let project = projects[summary.projectID] else { return nil }
    self.summary = summary
    self.project = project
    self.history = history
    self.now = now
  }

  package var id: UUID { history.id }

  package func detail() throws -> DetailedTask {
    DetailedTask(task: try required(history.record(), "created"), project: project, now: now)
  }

  package func conversation() throws -> Conversation { Conversation(summary, turns: try history.turns()) }

  /// The task with its comments, which is much less to read than its whole history.
  package func withComments() throws -> CommentedTask {
    let comments = try history.remarks().inMergeOrder.compactMap(Comment.init)
    // The counts differ if two machines imported the same comments, which only the whole history sorts out.
    guard comments.count == summary.commentCount else { return try detail().withComments }
    return CommentedTask(listed: ListedTask(task: summary, project: project, now: now), comments: comments)
  }

  /// What a new agent is told of the work so far.
  func notes() throws -> [String] {
    try conversation().notes(with: history.remarks(limit: 3 * Conversation.agentNoteLimit))
  }

  /// Marks the conversation as far as it goes now.
  func cursor() throws -> ReplyCursor { ReplyCursor(clock: try history.clock()) }

  func adding(_ changes: [Change], among projects: [UUID: Project]) throws -> StoredTask {
    guard !changes.isEmpty else { return self }
    return try required(StoredTask(history.adding(changes), among: projects, at: now), "project")
  }
}

extension StoredTask: Equatable {
  package static func == (left: StoredTask, right: StoredTask) -> Bool { left.summary == right.summary }
}
