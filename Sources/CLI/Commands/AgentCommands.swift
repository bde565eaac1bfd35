import JSONKit
import SystemKit
import TerminalKit
import TransitAPI
import TransitApplication
import TransitDomain

// An agent's side of the work, for one that has a shell and no tools.
extension Command {
  static var agentCommands: [Command] { [claim, progress, ask, wait, brief, setup] }

  private static let task: Parameter<TaskReference> = .operand(.task)

  private static var claim: Command {
    let task = Parameter.optionalOperand(.task)
    let project = Parameter.option("project", short: "p", .project(), help: "from this project, not the checkout's")
    let query = Parameter.option("query", short: "q", .query, help: "only a task that matches")
    let status = Parameter<Status?>.option("status", short: "s", .word, help: "start in planning or spec")
    let timeout = Parameter.option("timeout", .seconds, help: "wait this long for one")
    return Command(
      "claim", "Take the best queued task as an agent, or a task by its ID",
      takes: [task.form, project.form, query.form, status.form, timeout.form, Common.author.form],
      examples: ["claim --author codex --json", "claim 42 --author codex"]
    ) { call in
      let agent = try call.agent()
      let search = try TaskSearch(project: call[project], query: call[query] ?? "")
      let request = try call.workspace.agents.request(for: call[task], or: search, status: call[status], in: nil)
      var claimed = try call.workspace.agents.claim(request, by: agent)
      if claimed.task == nil, let seconds = try call[timeout] {
        claimed =
          try call.workspace.agents.awaitClaim(request, by: agent, WaitLimit(until: Deadline(after: seconds)))
          ?? claimed
      }
      call.confirm(AgentJSON.claim.json(claimed), sentences(about: claimed))
    }
  }

  private static func sentences(about claimed: Claimed) -> [String] {
    guard let found = claimed.task?.task else { return ["Nothing is queued."] }
    let doubt = claimed.isConfirmed ? [] : ["The claim is unconfirmed, as the remote cannot be reached."]
    let texts = [found.summary.description].compactMap { $0 } + AgentJSON.notes(of: found)
    return ["Claimed \(found.summary.fullLabel): \(found.summary.name)"] + doubt + texts.flatMap { [""] + $0.lines }
  }

  private static var progress: Command {
    let activity = Parameter.operand(.text("TEXT"))
    let ticks = Parameter.repeated("tick", .position, help: "tick this item of the checklist, from 1")
    let append = Parameter.option("append", .longText, help: "add this to the description")
    let metadata = Parameter.pairs("meta", short: "m", help: "set a metadata pair")
    return Command(
      "progress", "Say what you are doing, and read what the person has written to you",
      takes: [task.form, activity.form, ticks.form, append.form, metadata.form, Common.author.form],
      examples: [#"progress 42 "running the tests" --tick 2 --author codex"#]
    ) { call in
      var report = AgentWork.Report()
      report.activity = try call[activity]
      report.ticks = try call[ticks]
      report.append = try call[append]
      report.metadata = try call[metadata]
      let agent = try call.agent()
      let reference = try call[task]
      let result = try call.workspace.agents.report(report, on: reference, by: agent)
      let replies = result.replies.flatMap { "The person wrote: \($0)".lines }
      call.confirm(AgentJSON.progress.json(result), ["Noted on \(result.task.fullLabel)"] + replies)
    }
  }

  private static var ask: Command {
    let text = Parameter.operand(.longText)
    let choices = Parameter.repeated("choice", .text("C"), help: "an answer to offer, up to 9")
    return Command(
      "ask", "Ask the person a question", takes: [task.form, text.form, choices.form, Common.author.form],
      examples: [#"ask 42 "When should it run?" --choice Nightly --choice "On merge" --author codex"#]
    ) { call in
      let agent = try call.agent()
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
      "wait", "Block until a task reaches a status, or the person replies",
      takes: [task.form, until.form, reply.form, timeout.form, Common.author.form],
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
      let heard = try call.workspace.agents.awaitReply(on: call[task], by: call.agent(), WaitLimit(until: deadline))
      call.confirm(
        AgentJSON.reply.json(heard),
        ["\(heard.event.rawValue), now \(heard.status.rawValue)"] + (heard.text?.lines ?? []))
    }
  }

  private static var brief: Command {
    Command(
      "brief", "Print what an agent needs at its start: the project, this branch's task, the loop", examples: ["brief"]
    ) { call in
      let text = try AgentGuide.brief(for: Checkout(), in: call.workspace)
      try call.answer(["text": .string(text)], text.lines.map { Line($0) })
    }
  }
}
