import JSONKit
import TransitApplication
import TransitDomain

/// What agents are told. They pay for each byte, so these shapes hold only what they need.
package enum AgentJSON {
  private static let noteLimit: Int = 8

  package static let claim: Shape<Claimed> = Shape([
    Shape.Member("task", type: ["object", "null"]) { $0.task.map(claimedTask.json) ?? .null },
    .flag("confirmed") { $0.isConfirmed },
  ])

  private static let claimedTask: Shape<DetailedTask> = Shape([
    .optionalInteger("displayId") { $0.task.summary.number },
    .text("taskId") { $0.task.id.text },
    .text("name") { $0.task.summary.name },
    .text("type") { $0.task.summary.type.rawValue },
    .text("priority") { $0.task.summary.priority.rawValue },
    .text("status") { $0.task.summary.status.rawValue },
    .text("projectName") { $0.project.name },
    .optionalText("description") { $0.task.summary.description },
    .object("metadata") { TaskJSON.pairs($0.task.metadata) },
    .array("notes") { notes(of: $0.task).map(JSON.string) },
  ])

  package static let progress: Shape<(task: TaskSummary, replies: [String])> = Shape([
    .optionalInteger("displayId") { $0.task.number },
    .array("replies") { $0.replies.map(JSON.string) },
  ])

  package static let asked: Shape<TaskSummary> = Shape([.optionalInteger("displayId") { $0.number }])

  package static let reply: Shape<PersonsReply> = Shape([
    .text("event") { $0.event.rawValue },
    .text("status") { $0.status.rawValue },
    .optionalText("text") { $0.text },
  ])

  package static let responded: Shape<TaskService.Outcome> = Shape([
    .optionalInteger("displayId") { $0.before.number },
    .text("status") { $0.after.summary.status.rawValue },
  ])

  package static let need: Shape<InboxItem> = Shape([
    .optionalInteger("displayId") { $0.listed.task.number },
    .text("kind") { $0.need.rawValue },
    .optionalText("text") { $0.text },
    .text("taskId") { $0.listed.task.id.text },
    .text("name") { $0.listed.task.name },
    .text("projectName") { $0.listed.project.name },
    .text("status") { $0.listed.task.status.rawValue },
    .text("since") { $0.listed.task.waitingSince.text },
    .array("choices") { $0.listed.task.work.question?.choices.map(JSON.string) ?? [] },
  ])

  package static func notes(of task: TaskRecord) -> [String] {
    task.notes(limit: noteLimit).map { "\($0.author): \($0.text)" }
  }

  /// Null for a task that no agent holds.
  static func holder(of listed: ListedTask) -> JSON {
    guard let claim = listed.task.work.claim, let state = listed.agentState else { return .null }
    return [
      "name": .string(claim.agent.shortName), "state": .string(state.rawValue), "activity": JSON(claim.activity),
      "since": .string(claim.lastSeen.text),
    ]
  }
}
