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

  func adding(_ change: Change?, among projects: [UUID: Project]) throws -> StoredTask {
    guard let change else { return self }
    return try required(StoredTask(history.adding([change]), among: projects, at: now), "project")
  }
}

extension StoredTask: Equatable {
  package static func == (left: StoredTask, right: StoredTask) -> Bool { left.summary == right.summary }
}
