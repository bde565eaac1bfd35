import TransitApplication
import TransitDomain

extension Intent {
  private static let defaultWait: Int = 45
  private static let cursor: Key<String?> = .optional("cursor", .text, "From the last answer")

  static var claimTask: Intent {
    let query = Key.optional("query", .text, "Only a task that matches")
    let status = Key<Status?>.optional("status", .word(among: ClaimRequest.startingStatuses))
    let seconds = Key.optional("seconds", .integer(from: 0), "Wait this long for a task")
    return Intent(
      name: "claim-task", toolName: "claim_task",
      summary:
        "Take the next queued task of your checkout's project, or a task by its id. task is null if there is none. Pass the returned claim in each later call on the task.",
      effect: .advances,
      keys: [TaskKeys(), ProjectKeys(), query, status, FolderKey(), seconds, ClaimKey(), AuthorKey()],
      output: Output(AgentJSON.claim), example: #"{"project": "Orbit", "authorName": "codex"}"#
    ) { input in
      let agents = input.workspace.agents
      let agent = try input.actor(.agent)
      var draft = ClaimRequest(task: try input.optionalTask())
      draft.search = try TaskSearch(project: input.project(), query: input[query] ?? "")
      draft.status = try input[status]
      draft.workplace = try input.workspace.projects.workplace(
        at: input[FolderKey.path] ?? input.connection.defaultFolder())
      let request = draft
      let outcome = try agents.claim(request, by: agent)
      let answer = Answer(outcome, as: AgentJSON.claim)
      guard outcome.grant == nil else { return answer }
      return answer.unless(within: try input[seconds] ?? 0) { limit in
        Answer(try agents.awaitClaim(request, by: agent, limit) ?? outcome, as: AgentJSON.claim)
      }
    }
  }

  static var reportProgress: Intent {
    let activity = Key.optional("activity", .text, "One line for the card")
    let metadata = Key.optional("metadata", .pairs(removable: true))
    let append = Key.optional("append", .text, "Text to add to the description")
    let ticks = Key.optional("tick", .integers, "Checklist items to tick, from 1")
    let comment = Key.optional("comment", .text)
    let release = Key.optional("release", .flag, "Give the task up; say why in comment")
    return Intent(
      name: "report-progress", toolName: "report_progress",
      summary: "Say what you are doing on your task. replies holds what the user has written to you since.",
      effect: .advances,
      keys: [
        TaskKeys(), activity, metadata, append, ticks, comment, release, cursor, FolderKey(), ClaimKey(), AuthorKey(),
      ],
      output: Output(AgentJSON.progress),
      example: #"{"displayId": 42, "activity": "running the tests", "authorName": "codex"}"#
    ) { input in
      var report = ProgressReport()
      report.activity = try input[activity]
      report.metadata = try input[metadata] ?? [:]
      report.append = try input[append]
      report.ticks = try input[ticks] ?? []
      report.comment = try input[comment]
      report.givesUp = try input[release] ?? false
      report.cursor = try input[cursor].map(ReplyCursor.init(reading:))
      let agent = try input.actor(.agent)
      let task = try input.task()
      return Answer(
        try input.workspace.agents.report(report, on: task, by: agent), as: AgentJSON.progress)
    }
  }

  static var askPerson: Intent {
    let question = Key.required("question", .text)
    let choices = Key.optional("choices", .texts, "Up to 9")
    return Intent(
      name: "ask-person", toolName: "ask_person",
      summary: "Ask the user a question about your task, then wait for the reply.",
      effect: .advances, keys: [TaskKeys(), question, choices, ClaimKey(), AuthorKey()],
      output: Output(AgentJSON.asked),
      example:
        #"{"displayId": 42, "question": "When should it run?", "choices": ["Nightly", "On merge"], "authorName": "codex"}"#
    ) { input in
      let agent = try input.actor(.agent)
      let task = try input.task()
      let asked = try input.workspace.agents.ask(input[question], choices: input[choices] ?? [], on: task, by: agent)
      return Answer(asked, as: AgentJSON.asked)
    }
  }

  static var waitForReply: Intent {
    let seconds = Key.optional("seconds", .integer(from: 0), "Default: \(defaultWait), or longer if your client allows")
    return Intent(
      name: "wait-for-reply", toolName: "wait_for_reply",
      summary:
        "Wait for the user's reply to your question or handoff. event is answered, approved, sent-back, moved, commented or timeout. Safe to repeat.",
      effect: .listens, keys: [TaskKeys(), seconds, cursor, ClaimKey(), AuthorKey()], output: Output(AgentJSON.reply),
      example: #"{"displayId": 42, "seconds": 0, "authorName": "codex"}"#
    ) { input in
      let agents = input.workspace.agents
      let agent = try input.actor(.agent)
      let task = try input.task()
      let cursor = try input[cursor].map(ReplyCursor.init(reading:))
      let length = try input[seconds] ?? input.connection.longestWait ?? defaultWait
      let first = try agents.takeReply(on: task, after: cursor, isLastLook: length == 0, by: agent)
      return Answer(first, as: AgentJSON.reply).unless(within: first.reply.event == .timeout ? length : 0) { limit in
        Answer(try agents.awaitReply(on: task, after: cursor, by: agent, limit), as: AgentJSON.reply)
      }
    }
  }

  static var respond: Intent {
    let action = Key<ResponseAction>.required("action", .word)
    let text = Key.optional("text", .text, "The note or the answer")
    let status = Key<Status?>.optional("ifStatus", .word(among: Status.allCases.filter(\.isHandoff)))
    let since = Key.optional("ifSince", .moment, "The item's since value from check_in")
    return Intent(
      name: "respond", toolName: "respond",
      summary:
        "Approve, send back, answer or queue for the user. Use it only when the user tells you to, never on your own.",
      effect: .setsAndAdds, keys: [TaskKeys(), action, text, status, since, AuthorKey()],
      output: Output(AgentJSON.responded),
      example: #"{"displayId": 42, "action": "release"}"#
    ) { input in
      var seen = Seen()
      (seen.status, seen.waitingSince) = try (input[status], input[since])
      let outcome = try input.workspace.inbox.respond(
        input[action], to: .named([input.task()]), text: input[text], seen: [seen],
        options: WriteOptions(checksRemote: true), by: input.actor(.forUser))[0]
      return Answer(outcome, as: AgentJSON.responded)
    }
  }
}
