import JSONKit
import TransitApplication
import TransitDomain

/// Tasks as scripts see them. Keys may be added to these shapes, and never renamed or removed.
package enum TaskJSON {
  package static let row: Shape<ListedTask> = Shape(
    [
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
      .text("priority") { $0.task.priority.rawValue },
    ] + plan + [.flag("queued") { $0.isQueued }] + work + [
      .optionalText("handoffDate") { $0.task.work.handoff?.since.text }, .flag("blocked") { $0.task.isBlocked },
    ])

  /// A shorter row that saves tokens. It leaves out empty values, and a type or priority that is the default.
  package static let briefRow: Shape<ListedTask> = Shape(
    [
      .optionalInteger("displayId") { $0.task.number },
      .optionalText("taskId") { $0.task.number == nil ? $0.task.id.text : nil },
      .text("name") { $0.task.name },
      .text("status") { $0.task.status.rawValue },
      .optionalText("type") { $0.task.type == .standard ? nil : $0.task.type.rawValue },
      .text("projectName") { $0.project.name },
      .optionalText("priority") { $0.task.priority == .standard ? nil : $0.task.priority.rawValue },
      Shape.Member("queued", type: "boolean") { $0.isQueued ? true : .null },
      Shape.Member("blocked", type: "boolean") { $0.task.isBlocked ? true : .null },
    ] + plan + work
  ).sparse

  package static let briefDetail: Shape<CommentedTask> = briefRow.extended(
    from: { $0.listed },
    with: [
      .optionalText("description") { $0.listed.task.description },
      .optionalText("spec") { $0.listed.task.spec?.text },
      .object("metadata") { pairs($0.listed.task.otherMetadata) },
      .array("comments") {
        $0.comments.map { ["authorName": .string($0.author.name), "content": .string($0.text)] }
      },
    ]
  ).sparse

  private static let plan: [Shape<ListedTask>.Member] = [
    .optionalText("milestone") { $0.task.milestoneName },
    .array("labels") { $0.task.labels.map(JSON.string) },
    .optionalText("due") { $0.task.due(in: .local)?.text },
  ]

  private static let work: [Shape<ListedTask>.Member] = [
    .optionalText("question") { $0.task.work.question?.text },
    Shape.Member("agent", type: ["object", "null"], value: AgentJSON.holder),
    .optionalText("code") { listed in
      switch listed.task.work.code.mergeState {
      case .merged: "merged"
      case .unmerged: "unmerged"
      case .untracked, nil: nil
      }
    },
    Shape.Member("pullRequest", type: ["object", "null"]) { ReviewJSON.pullRequest(of: $0.task) },
    .array("after") { listed in listed.task.prerequisites.links.map(name) },
    .array("steps") { $0.task.prerequisites.steps.map(name) },
    Shape.Member("stepOf", type: ["integer", "string", "null"]) { $0.task.prerequisites.parent.map(name) ?? .null },
  ]

  /// A task's display ID, or its UUID while it has none.
  private static func name(of link: Prerequisites.Link) -> JSON { link.number.map(JSON.int) ?? JSON(link.id) }

  package static let detail: Shape<DetailedTask> = row.extended(
    from: { $0.listed },
    with: [
      .optionalText("description") { $0.task.summary.description },
      .optionalText("spec") { $0.task.summary.spec?.text },
      .object("metadata") { pairs($0.task.metadata) },
      .array("comments") { $0.task.comments.map(comment.json) },
      .array("history") { $0.task.history.map(HistoryJSON.entry.json) },
    ])

  package static let created: Shape<TaskSummary> = Shape([
    .text("taskId") { $0.id.text },
    .optionalInteger("displayId") { $0.number },
    .text("status") { $0.status.rawValue },
  ])

  /// A task as an import would add it.
  package static let preview: Shape<(task: TaskSummary, project: Project)> = Shape([
    .text("name") { $0.task.name },
    .text("status") { $0.task.status.rawValue },
    .text("type") { $0.task.type.rawValue },
    .text("projectName") { $0.project.name },
    .text("creationDate") { $0.task.created.text },
    .optionalText("completionDate") { $0.task.standing.completed?.text },
    .optionalText("description") { $0.task.description },
    .object("metadata") { pairs($0.task.metadata) },
  ])

  package static let moved: Shape<TaskService.Outcome> = Shape([
    .text("taskId") { $0.before.id.text },
    .optionalInteger("displayId") { $0.before.number },
    .text("previousStatus") { $0.before.status.rawValue },
    .text("status") { $0.after.summary.status.rawValue },
    .optionalText("claim") { $0.handle },
    .optionalText("warning") { $0.warning?.message },
  ])

  package static let comment: Shape<Comment> = Shape([
    .text("commentId") { $0.id.text },
    .text("taskId") { $0.taskID.text },
    .text("authorName") { $0.author.name },
    .flag("isAgent") { $0.author.isAgent },
    .text("content") { $0.text },
    .text("creationDate") { $0.date.text },
  ])

  package static let activity: Shape<Activity> = Shape([
    .text("taskId") { $0.task.id.text },
    .optionalInteger("displayId") { $0.task.number },
    .text("name") { $0.task.name },
    .text("projectName") { $0.project.name },
    .text("date") { $0.item.date.text },
    .text("authorName") { $0.item.author.name },
    .flag("isAgent") { $0.item.author.isAgent },
    .text("text") { $0.item.headline },
    .optionalText("comment") { $0.item.comment },
  ])

  package static let milestone: Shape<MilestoneProgress> = Shape([
    .text("name") { $0.milestone.name },
    .text("projectId") { $0.project.id.text },
    .text("projectName") { $0.project.name },
    .integer("done") { $0.progress.done },
    .integer("total") { $0.progress.total },
  ])

  static func pairs(_ metadata: [String: String]) -> JSONObject {
    JSONObject(metadata.sorted { $0.key < $1.key }.map { ($0.key, .string($0.value)) })
  }
}
