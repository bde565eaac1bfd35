import JSONKit
import SystemKit
import TerminalKit
import TransitAPI
import TransitApplication
import TransitDomain

// An agent's side of the work, for one that has a shell and no tools.
extension Command {
  static var agentCommands: [Command] { [claim, progress, ask, wait, brief, setup, hook] }

  private static let task: Parameter<TaskReference> = .operand(.task)
  private static let cursor: Parameter<ReplyCursor?> = Parameter.option(
    "cursor", .text("CURSOR"), help: "repeat every message since the JSON answer that gave you this cursor"
  ).map { try $0.map(ReplyCursor.init(reading:)) }

  private static var claim: Command {
    let task = Parameter.optionalOperand(.task)
    let project = Parameter.option(
      "project", short: "p", .project(), help: "take a task from this project instead of the current folder's")
    let query = Parameter.option("query", short: "q", .query, help: "take only a task that matches this query")
    let status = Parameter<Status?>.option(
      "status", short: "s", .word, help: "start in planning or spec instead of in-progress")
    let timeout = Parameter.option("timeout", .seconds, help: "wait this long for a task to be queued")
    return Command(
      "claim", "Take the next task in the queue, or a task by its ID",
      takes: [task.form, project.form, query.form, status.form, timeout.form] + Common.signature,
      examples: ["claim --author codex --json", "claim 42 --author codex"]
    ) { call in
      let agent = try call.actor(.agent)
      let agents = call.workspace.agents
      var request = ClaimRequest(task: try call[task])
      request.search = try TaskSearch(project: call[project], query: call[query] ?? "")
      request.status = try call[status]
      request.workplace = try call.workspace.projects.workplace(at: ".")
      var outcome = try agents.claim(request, by: agent)
      if outcome.grant == nil, let seconds = try call[timeout] {
        outcome = try agents.awaitClaim(request, by: agent, WaitLimit(until: Deadline(after: seconds))) ?? outcome
      }
      call.confirm(AgentJSON.claim.json(outcome), sentences(about: outcome))
      guard let grant = outcome.grant, !call.wantsJSON else { return }
      // These go to standard error, so that what a script reads stays as it was.
      if let warning = grant.warning { call.console.note(warning.message) }
      if let handle = grant.handle { call.console.note("Pass --claim \(handle) in your next commands on this task.") }
    }
  }

  private static func sentences(about outcome: ClaimOutcome) -> [String] {
    guard let grant = outcome.grant else { return ["Nothing is queued."] }
    let doubt = outcome.isConfirmed ? [] : ["The claim is unconfirmed, as sync is off or the remote cannot be reached."]
    let job = grant.task.job == .plan ? "Your job is to plan it. Write a spec, and no code." : nil
    let spec = grant.task.specForAgent.map { "The spec:\n\n" + $0.text }
    let steps = grant.steps.isEmpty ? nil : "Its steps:\n\n" + grant.steps.joined(separator: "\n")
    let texts = [job, grant.task.description, spec, steps].compactMap { $0 } + grant.notes
    return ["Claimed \(grant.task.fullLabel): \(grant.task.name)"] + doubt + texts.flatMap { [""] + $0.lines }
  }

  private static var progress: Command {
    let activity = Parameter.operand(.text("TEXT"))
    let ticks = Parameter.repeated("tick", .position, help: "tick this checklist item; the first is 1")
    let append = Parameter.option("append", .longText, help: "add this to the description")
    let metadata = Parameter.pairs("meta", short: "m", help: "set a metadata key to a value")
    let release = Parameter.flag("release", help: "give the task up, with TEXT as the reason")
    return Command(
      "progress", "Say what you are doing, and read what the user has written to you",
      takes: [task.form, activity.form, ticks.form, append.form, metadata.form, release.form, cursor.form]
        + Common.signature,
      examples: [#"progress 42 "running the tests" --tick 2 --author codex"#]
    ) { call in
      var report = ProgressReport()
      report.activity = try call[activity]
      report.ticks = try call[ticks]
      report.append = try call[append]
      report.metadata = try call[metadata]
      report.givesUp = try call[release]
      report.cursor = try call[cursor]
      let agent = try call.actor(.agent)
      let reference = try call[task]
      let result = try call.workspace.agents.report(report, on: reference, by: agent)
      let texts = result.ticked.map { "Ticked: \($0)" } + result.messages.lines
      call.confirm(AgentJSON.progress.json(result), ["Noted on \(result.task.fullLabel)"] + texts.flatMap(\.lines))
    }
  }

  private static var ask: Command {
    let text = Parameter.operand(.longText)
    let choices = Parameter.repeated("choice", .text("C"), help: "offer this answer; repeat it for up to 9 choices")
    return Command(
      "ask", "Ask the user a question", takes: [task.form, text.form, choices.form] + Common.signature,
      examples: [#"ask 42 "When should it run?" --choice Nightly --choice "On merge" --author codex"#]
    ) { call in
      let agent = try call.actor(.agent)
      let reference = try call[task]
      let question = try call[text]
      let asked = try call.workspace.agents.ask(question, choices: call[choices], on: reference, by: agent)
      call.confirm(AgentJSON.asked.json(asked), "Asked about \(asked.fullLabel)")
    }
  }

  private static var wait: Command {
    let until = Parameter<Set<Status>>.words("until", placeholder: "STATUS[,STATUS]", help: "the statuses to wait for")
    let reply = Parameter.flag("reply", help: "wait for the reply to your question or handoff")
    let timeout = Parameter.option(
      "timeout", .seconds, help: "give up after this long; with --until, the exit status is 1")
    return Command(
      "wait", "Wait until a task reaches a status, or the user replies",
      takes: [task.form, until.form, reply.form, timeout.form, cursor.form] + Common.signature,
      examples: ["wait 42 --until done,in-progress --timeout 3600", "wait 42 --reply --author codex"]
    ) { call in
      guard try call[reply] == call[until].isEmpty else { throw call.reading.error("Give either --until or --reply.") }
      let deadline = try call[timeout].map(Deadline.init)
      guard try call[reply] else {
        let found = try call.workspace.tasks.wait(for: call[task], toReach: call[until], until: deadline)
        let summary = found.task.summary
        return try call.answer(
          TaskJSON.detail.json(found), [Line("\(summary.fullLabel) is \(summary.status.rawValue)")])
      }
      let outcome = try call.workspace.agents.awaitReply(
        on: call[task], after: call[cursor], by: call.actor(.agent), WaitLimit(until: deadline))
      let heard = outcome.reply
      let texts = [heard.text].compactMap { $0 } + heard.notices
      call.confirm(
        AgentJSON.reply.json(outcome),
        ["\(heard.event.rawValue), now \(heard.status.rawValue)"] + texts.flatMap(\.lines))
    }
  }

  private static var brief: Command {
    Command(
      "brief", "Print instructions for an agent, with this folder's project and task", examples: ["brief"]
    ) { call in
      let text = try AgentGuide.brief(for: Checkout(), in: call.workspace)
      try call.answer(["text": .string(text)], text.lines.map { Line($0) })
    }
  }
}
