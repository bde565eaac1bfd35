import TransitDomain
import TransitStore

/// A task and its project, as a write sees them. The history is read only on request, so a long history does not slow a
/// write down.
package final class StoredTask: Sendable {
  package let summary: TaskSummary
  package let project: Project
  private let history: TaskHistory
  private let now: Timestamp

  /// Returns nil if the change that created the task, or its project, has not been synced yet.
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

  package func conversation() throws -> Conversation {
    Conversation(summary, changes: try history.conversationWithOutput())
  }

  /// The task with its comments, which is much less to read than its whole history.
  package func withComments() throws -> CommentedTask {
    let comments = try history.remarks().compactMap(Comment.init)
    // The counts differ if two machines imported the same comments, which only the whole history sorts out.
    guard comments.count == summary.commentCount else { return try detail().withComments }
    return (ListedTask(task: summary, project: project, now: now), comments)
  }

  /// Returns the notes on the work so far, for an agent that has just claimed the task.
  func notes() throws -> [String] {
    try conversation().notes(with: history.remarks(limit: 3 * Conversation.agentNoteLimit))
  }

  /// Returns a cursor that marks the current end of the conversation.
  func cursor() throws -> ReplyCursor { ReplyCursor(clock: try history.clock()) }

  /// Returns the task with its prerequisites worked out again, after its links have changed.
  func relinked(in snapshot: Snapshot) throws -> StoredTask {
    var history = history
    history.prerequisites = try snapshot.prerequisites(of: [summary])[id] ?? Prerequisites()
    return try required(StoredTask(history, among: [project.id: project], at: now), "project")
  }

  func adding(_ changes: [Change], among projects: [UUID: Project]) throws -> StoredTask {
    guard !changes.isEmpty else { return self }
    return try required(StoredTask(history.adding(changes), among: projects, at: now), "project")
  }
}

extension StoredTask: Equatable {
  package static func == (left: StoredTask, right: StoredTask) -> Bool { left.summary == right.summary }
}
