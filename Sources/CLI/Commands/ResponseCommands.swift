import JSONKit
import TerminalKit
import TransitAPI
import TransitApplication
import TransitDomain

// The user's side of the work with agents.
extension Command {
  static var responseCommands: [Command] {
    [
      respond(
        .queue, "Queue tasks for agents", examples: ["queue 42 43", "queue --where 'milestone:Beta status:spec'"]),
      respond(.unqueue, "Take tasks out of the queue", examples: ["unqueue 42"]),
      respond(.release, "Take tasks away from their agents", examples: ["release 42", "release --where agent:codex"]),
      respond(
        .dismiss, "Clear inbox items about given-up or proposed work, sync clashes or unmerged code",
        examples: ["dismiss 42"]),
      start, run, shell, inbox, checkIn, diff, merge, revert, approve, sendBack, answer, attach, clean, cleanUp,
      mergeJob,
      afterHandoff, notify, enterWindow, window,
    ]
  }

  private static let task: Parameter<TaskReference> = .operand(.task)

  private static func respond(_ action: ResponseAction, _ summary: String, examples: [String]) -> Command {
    Command(
      action.rawValue, summary,
      takes: [TaskTargets.operand] + TaskTargets.options + (action == .queue ? [Common.job.form] : []),
      examples: examples
    ) { call in
      try TaskTargets.change(call, as: AgentJSON.responded.json, saying: describeResponse) { selection, isDryRun in
        try call.workspace.inbox.respond(
          action, to: selection, job: action == .queue ? call[Common.job] : nil,
          options: WriteOptions(isDryRun: isDryRun, checksRemote: true),
          by: call.workspace.actor())
      }
    }
  }

  private static var inbox: Command {
    let count = Parameter.flag("count", help: "print only the number of items")
    return Command(
      "inbox", "List everything that is waiting for you", takes: [count.form], examples: ["inbox", "inbox --count"]
    ) {
      call in
      let items = try call.workspace.inbox.items()
      if try !call[count], let problem = try call.workspace.notifier.takeNewProblem() {
        call.console.note("transit: " + problem.message)
      }
      guard try !call[count] else { return try call.answer(.int(items.count), [Line("\(items.count)")]) }
      if items.isEmpty, call.isForPerson { call.console.note("Nothing needs you.") }
      try call.answer(
        .array(items.map(AgentJSON.need.json)), Listing(call.console).lines(for: items, at: call.when.now))
    }
  }

  private static var checkIn: Command {
    let project = Parameter.option("project", short: "p", .project(), help: "only this project")
    let since = Parameter.option("since", .when, help: "list what was finished since then; by default, in the last day")
    return Command(
      "check-in", "Summarize what needs you, what is under way and what was finished",
      takes: [project.form, since.form],
      examples: ["check-in", "check-in -p Orbit --since monday"]
    ) { call in
      let when = call.when
      let start = try call[since].map { try when.moment($0, looking: .back) }
      let checkIn = try call.workspace.inbox.checkIn(on: call[project], since: start, zone: when.zone)
      try call.answer(
        CheckInJSON.summary.json(checkIn), CheckInLayout(console: call.console, when: when).lines(for: checkIn))
    }
  }

  private static var approve: Command {
    let note = Parameter.option("comment", short: "c", .longText, help: "a note for the agent")
    return Command(
      "approve", "Approve code without merging it, or approve a spec and queue it", takes: [task.form, note.form],
      examples: ["approve 42"]
    ) { try giveVerdict(.approve, saying: $0[note], $0) }
  }

  private static var sendBack: Command {
    let note = Parameter.option("comment", short: "c", .longText, required: true, help: "what has to change")
    return Command(
      "send-back", "Send code or a spec back to its agent, with a note", takes: [task.form, note.form],
      examples: [#"send-back 42 -c "Cap the backoff at 30 s""#]
    ) { try giveVerdict(.sendBack, saying: $0[note], $0) }
  }

  private static var answer: Command {
    let text = Parameter.operand(.longText)
    return Command(
      "answer", "Answer an agent's question, in words or by the number of a choice", takes: [task.form, text.form],
      examples: ["answer 42 2", #"answer 42 "Neither: on demand""#]
    ) { call in
      let outcomes = try call.workspace.inbox.respond(
        .answer, to: .named([call[task]]), text: call[text], options: WriteOptions(checksRemote: true),
        by: call.workspace.actor())
      call.confirm(AgentJSON.responded.json(outcomes[0]), describeResponse(outcomes[0]))
    }
  }

  private static func giveVerdict(_ action: ResponseAction, saying text: String?, _ call: Invocation) throws {
    let outcome = try call.workspace.inbox.respond(
      action, to: .named([call[task]]), text: text, options: WriteOptions(checksRemote: true),
      by: call.workspace.actor())[0]
    call.confirm(AgentJSON.responded.json(outcome), describeResponse(outcome))
    call.cleanUp()
    let task = outcome.before.typedID
    if call.isForPerson, try call.workspace.tasks.currentDetail(.id(outcome.before.id)).task.summary.isUnmerged {
      call.console.note("Its code is not merged yet. `transit merge \(task)` does that.")
    }
    if call.isForPerson, outcome.after.summary.work.needsNewAgent {
      call.console.note("It is in the queue. `transit run` or `transit start \(task)` starts an agent on it.")
    }
    guard action == .approve, outcome.hasNewerCode else { return }
    call.console.note(
      "transit: The code of \(task) has changed since the handoff, and your approval does not cover that. "
        + "Read it with `transit diff \(task)`.")
  }

  private static func describeResponse(_ outcome: TaskService.Outcome) -> String {
    let task = outcome.after.summary
    if outcome.change?.workEvent?.isAnswer == true {
      return "Answered \(task.fullLabel): \(outcome.change?.comment ?? "")"
    }
    if outcome.isDismissal { return "Dismissed \(task.fullLabel)" }
    guard let pastTense = outcome.change?.workEvent?.pastTense else { return "\(task.fullLabel) is unchanged" }
    let status = task.status == outcome.before.status ? "" : ", which is now \(task.status.rawValue)"
    let steps = task.stepIDs.isEmpty ? "" : ". Its \(task.stepIDs.count.counting("step")) will be built in its place"
    return "\(pastTense) \(task.fullLabel)\(status)\(steps)"
  }
}
