import JSONKit
import TransitCore
import TransitServices

/// Tasks as scripts see them. Keys may be added to these shapes, and never renamed or removed.
package enum TaskJSON {
  package static let row: Shape<ListedTask> = Shape([
    .text("taskId") { $0.task.id.text },
    .optionalInteger("displayId") { $0.task.number },
    .text("name") { $0.task.name },
    .text("status") { $0.task.status.rawValue },
    .text("type") { $0.task.type.rawValue },
    .text("projectId") { $0.project.id.text },
    .text("projectName") { $0.project.name },
    .text("creationDate") { $0.task.created.text },
    .text("lastStatusChangeDate") { $0.task.standing.changed.text },
    .optionalText("completionDate") { $0.task.standing.completed?.text },
  ])

  package static let detail: Shape<DetailedTask> = row.extended(
    from: { $0.listed },
    with: [
      .optionalText("description") { $0.task.summary.description },
      .object("metadata") { JSONObject($0.task.summary.sortedMetadata.map { ($0.key, .string($0.value)) }) },
      .array("comments") { $0.task.comments.map(comment.json) },
      .array("history") { $0.task.history.map(HistoryJSON.entry.json) },
    ])

  package static let created: Shape<TaskSummary> = Shape([
    .text("taskId") { $0.id.text },
    .optionalInteger("displayId") { $0.number },
    .text("status") { $0.status.rawValue },
  ])

  package static let moved: Shape<TaskService.Outcome> = Shape([
    .text("taskId") { $0.before.id.text },
    .optionalInteger("displayId") { $0.before.summary.number },
    .text("previousStatus") { $0.before.summary.status.rawValue },
    .text("status") { $0.after.task.summary.status.rawValue },
  ])

  package static let comment: Shape<Comment> = Shape([
    .text("commentId") { $0.id.text },
    .text("taskId") { $0.taskID.text },
    .text("authorName") { $0.author.name },
    .flag("isAgent") { $0.author.isAgent },
    .text("content") { $0.text },
    .text("creationDate") { $0.date.text },
  ])
}
