import JSONKit
import TransitApplication
import TransitDomain

/// The JSON that agents receive. Every byte costs them tokens, so these shapes hold only what they need.
package enum AgentJSON {
  package static let claim: Shape<ClaimOutcome> = Shape([
    .optionalText("claim") { $0.grant?.handle },
    .optionalText("warning") { $0.grant?.warning?.message },
    .optionalText("cursor") { $0.grant?.cursor.newText() },
    .optionalText("job") { $0.grant?.task.job.rawValue },
    .flag("confirmed") { $0.isConfirmed },
    Shape.Member("task", type: ["object", "null"]) { $0.grant.map(claimedTask.json) ?? .null },
  ])

  /// Some clients cut a long answer, so the long texts come last.
  private static let claimedTask: Shape<ClaimOutcome.Grant> = Shape([
    .optionalInteger("displayId") { $0.task.number },
    .text("taskId") { $0.task.id.text },
    .text("name") { $0.task.name },
    .text("type") { $0.task.type.rawValue },
    .text("priority") { $0.task.priority.rawValue },
    .text("status") { $0.task.status.rawValue },
    .text("projectName") { $0.project.name },
    .array("notes") { $0.notes.map(JSON.string) },
    .object("metadata") { TaskJSON.pairs($0.task.metadata) },
    .array("proposedSteps") { $0.steps.map(JSON.string) },
    .optionalText("description") { $0.task.description },
    .optionalText("spec") { $0.task.specForAgent?.text },
  ])

  package static let progress: Shape<AgentService.ReportOutcome> = Shape([
    .optionalInteger("displayId") { $0.task.number },
    .array("replies") { $0.messages.replies.map(JSON.string) },
    .array("notices") { $0.messages.notices.map(JSON.string) },
    .array("ticked") { $0.ticked.map(JSON.string) },
    .text("cursor") { $0.cursor.newText() },
  ])

  package static let started: Shape<(start: StartService.Started, task: TaskSummary)> = Shape([
    .optionalInteger("displayId") { $0.task.number },
    .text("agent") { $0.start.agent },
    .optionalText("branch") { $0.task.branch },
    .optionalText("worktree") { $0.task.worktree },
  ])

  package static let asked: Shape<TaskSummary> = Shape([.optionalInteger("displayId") { $0.number }])

  package static let reply: Shape<AgentService.WaitOutcome> = Shape([
    .text("event") { $0.reply.event.rawValue },
    .text("status") { $0.reply.status.rawValue },
    .optionalText("text") { $0.reply.text },
    .array("notices") { $0.reply.notices.map(JSON.string) },
    .text("cursor") { $0.cursor.newText() },
  ])

  package static let responded: Shape<TaskService.Outcome> = Shape([
    .optionalInteger("displayId") { $0.before.number },
    .text("status") { $0.after.summary.status.rawValue },
    .optionalText("text") { $0.change?.comment },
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

  /// Returns the agent that holds the task as JSON, or null if no agent does.
  static func holder(of listed: ListedTask) -> JSON {
    guard let claim = listed.task.work.claim, let state = listed.agentState else { return .null }
    return [
      "name": .string(claim.agent.shortName), "state": .string(state.rawValue), "activity": JSON(claim.activity),
      "since": .string(claim.lastSeen.text),
    ]
  }
}
