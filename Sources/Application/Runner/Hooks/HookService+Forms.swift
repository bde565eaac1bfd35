import JSONKit
import SystemKit
import TransitClients
import TransitDomain
import TransitStore

// A client's own questions and plans. They become an ordinary question or spec, and the terminal's prompt stays usable.
extension HookService {
  /// Waits for the user's reply in the inbox. Returns nil if the form cannot be put there.
  func relay(_ form: ClientForm, _ event: HookEvent, of agent: Held, in client: RunningProcess) throws -> HookAnswer? {
    // The request is never shown. Its withdrawal says that the terminal came first.
    let id = RequestFiles.newID(handle: agent.claim.handle, asker: event.asker, call: event.call)
    let signals = try Signals()
    let file = try requests.create(
      PermissionRequest(id: id, tool: event.tool, input: .null, takesAnswer: false, asked: store.now()))
    let relay = FormRelay(service: self, agent: agent, request: id, client: client, signals: signals)
    let answer = Result {
      switch form {
      case .questions(let questions): try relay.ask(questions, input: event.input)
      case .plan(let text): try relay.handOver(text, input: event.input)
      }
    }
    try withExtendedLifetime(file) { try requests.remove(id) }
    if case .failure(TransitError.badInput) = answer { return nil }
    return try answer.get()
  }

  /// Closes each question or spec that an agent has gone past in its terminal.
  /// - Returns: What the user has said in the inbox that the agent has not heard, such as the notes of an approval.
  func closeForms(of locals: [LocalAgent], after event: HookEvent) throws -> String? {
    let waiting = locals.filter { $0.form != nil && $0.formRequest.flatMap(requests.state) == nil }
    guard !waiting.isEmpty, event.subagent == nil else { return nil }
    for agent in try holdings(of: waiting) {
      let inbox = InboxService(tasks: agents.tasks, review: agents.tasks.recorder.review)
      let isReply = event.kind == .toolSucceeded && event.client.isForm
      let actor = isReply ? Actor(kind: .user(name: Environment.loginName, through: nil)) : .transit
      let passed = "The agent has gone on in its terminal."
      let task = TaskSelection.named([.id(agent.task.id)])
      if let question = agent.task.work.question, question.id == agent.local.form {
        let text = ClientForm.answer(to: question.text, in: event.json) ?? passed
        try inbox.respond(.answer, to: task, text: text, seen: [Seen(agent.task)], by: actor)
      } else if agent.task.work.handoff?.id == agent.local.form {
        try inbox.respond(
          isReply ? .approve : .sendBack, to: task, text: isReply ? nil : passed, seen: [Seen(agent.task)], by: actor)
      }
      try files.update(agent.local.handle, of: agent.task.id) { ($0.form, $0.formRequest) = (nil, nil) }
    }
    return try takeNews(for: waiting)
  }
}

/// One form on its way through the inbox.
private struct FormRelay {
  let service: HookService
  let agent: HookService.Held
  let request: String
  let client: RunningProcess
  let signals: Signals

  private var task: TaskReference { .id(agent.task.id) }
  private var actor: Actor { .agent(Caller(holding: agent.claim)) }

  /// Asks the questions one after another.
  func ask(_ questions: [ClientForm.Question], input: JSON) throws -> HookAnswer {
    var answers: [(String, String)] = []
    for question in questions {
      let text =
        question.text + (question.takesSeveral ? "\n\nFor several, write their numbers with commas between." : "")
      let asked = try service.agents.ask(text, choices: question.choices, on: task, by: actor)
      guard try awaitReply(to: asked.work.question?.id) != nil else { return .nothing }
      let (reply, words) = try takeReply()
      guard reply.event == .answered, let answer = reply.text else { return .deny(words) }
      let numbers = answer.split(separator: ",").map { Int($0.trimmed) ?? 0 }
      let arePicks =
        question.takesSeveral && !numbers.isEmpty && numbers.allSatisfy { $0 >= 1 && $0 <= question.choices.count }
      answers.append(
        (question.text, arePicks ? numbers.map { question.choices[$0 - 1] }.joined(separator: ", ") : answer))
    }
    return .allow(input: ClientForm.input(input, answering: answers))
  }

  /// An approval sets no permission mode, so the client goes on in its narrowest one. Its notes follow the tool's end.
  func handOver(_ plan: String, input: JSON) throws -> HookAnswer {
    var edit = TaskEdit(status: .readyForImplementation)
    edit.spec = SpecDraft(text: plan, steps: nil)
    let handed = try service.agents.tasks.update(task, edit, by: actor).after.summary
    guard let now = try awaitReply(to: handed.work.handoff?.id) else { return .nothing }
    let isApproved =
      now.planning.approved != handed.planning.approved && now.work.liveClaim?.handle == agent.claim.handle
    return isApproved ? .allow(input: input) : .deny(try takeReply().words)
  }

  /// Returns the task once its question or handoff is no longer open, or nil if the terminal came first.
  private func awaitReply(to form: UUID?) throws -> TaskSummary? {
    try service.files.update(agent.claim.handle, of: agent.task.id, within: StartService.lockLimit) {
      ($0.form, $0.formRequest) = (form, request)
    }
    var limit = WaitLimit(until: nil, interruption: signals.file)
    limit.process = client
    let found = try service.agents.tasks.watch(limit) { _ throws(TransitError) -> TaskSummary?? in
      guard service.requests.state(of: request) != nil else { return .some(nil) }
      let now = try service.agents.tasks.summary(task, includingDeleted: true)
      return [now.work.question?.id, now.work.handoff?.id].contains(form) ? nil : .some(now)
    }
    return found ?? nil
  }

  private func takeReply() throws -> (reply: UserReply, words: String) {
    let reply = try service.agents.takeReply(on: task, by: actor).reply
    try service.files.update(agent.claim.handle, of: agent.task.id) { ($0.form, $0.formRequest) = (nil, nil) }
    return (
      reply, AgentNotice.wakeUp(with: reply, on: try service.agents.tasks.summary(task), handle: agent.claim.handle)
    )
  }
}
