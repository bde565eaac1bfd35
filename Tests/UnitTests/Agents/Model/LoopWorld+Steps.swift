import TestSupport
import TransitDomain

@testable import TransitApplication

// The random steps of agents, a script, Transit and the user.
extension LoopWorld {
  private static let user: Actor = .user("me")

  /// - Parameter asks: Whether the step must be a question, and is not left to the dice.
  func stepAgent(_ agent: Int, asks: Bool = false) throws {
    let machine = Self.machineOfAgent[agent]
    guard let tenure = tenures[agent] else { return try claim(agent) }
    let workspace = machines[machine].workspace
    let caller = try caller(agent, handle: tenure.handle)
    func work<Value>(_ name: String, _ step: LoopModel.Step, _ call: () throws -> Value) throws -> Value? {
      let isAllowed = model.allowsWork(with: tenure.handle)
      guard let value = try attempt("agent \(agent) \(name)", on: machine, isAllowed: isAllowed, call) else {
        tenures[agent] = nil
        return nil
      }
      restarted.remove(tenure.handle)
      undoable?.hasAgentActed = true
      model.take(step)
      return value
    }
    switch asks ? 0 : dice.below(20) {
    case 0..<6:
      let question = token("question")
      let asked = try work("asks \(question)", .work) {
        try workspace.agents.ask(question, choices: [], on: Self.task, by: caller)
      }
      if asked != nil { tenure.question = question }
    case 6..<9:
      var edit = TaskEdit(status: dice.pick([.readyForReview, .readyForImplementation]), comment: token("handoff"))
      let spec = edit.status == .readyForImplementation && dice.chance(70) ? token("spec") : nil
      edit.spec = SpecDraft(text: spec, steps: nil)
      let moved = try work(
        "hands over \(edit.comment ?? "")",
        spec.map(LoopModel.Step.handOverSpec) ?? .handOver(edit.status ?? .readyForReview)
      ) {
        try workspace.tasks.update(Self.task, edit, by: caller)
      }
      if moved != nil { tenure.handoff = edit.comment }
    case 9..<13:
      var report = ProgressReport()
      report.append = token("append")
      report.cursor = tenure.cursor
      let outcome = try work("reports", .work) { try workspace.agents.report(report, on: Self.task, by: caller) }
      guard let outcome else { return }
      appended.append(report.append ?? "")
      if dice.chance(70) { receive(outcome.messages.replies + outcome.messages.notices, outcome.cursor, in: tenure) }
    case 13:
      var report = ProgressReport()
      report.givesUp = true
      _ = try work("gives up", .giveUp) { try workspace.agents.report(report, on: Self.task, by: caller) }
    default: try wait(agent, in: tenure)
    }
  }

  /// The agent's client restarts, and so does its server.
  func restart(_ machine: Int) {
    sessions[machine] = Session()
    for (agent, tenure) in tenures.enumerated() where Self.machineOfAgent[agent] == machine {
      if let tenure { restarted.insert(tenure.handle) }
    }
  }

  func claim(_ agent: Int) throws {
    let machine = Self.machineOfAgent[agent]
    let workspace = machines[machine].workspace
    let queueEntry = try task(on: machine).work.queue?.id
    var request = ClaimRequest(task: Self.task)
    request.status = .inProgress
    let outcome = try attempt("agent \(agent) claims", on: machine, isAllowed: mayClaim) {
      try workspace.agents.claim(request, by: caller(agent, handle: nil))
    }
    guard let grant = outcome?.grant, let handle = grant.handle else { return }
    let tenure = Tenure(grant, handle: handle, queueEntry: queueEntry)
    tenures[agent] = tenure
    allTenures.append(tenure)
    undoable?.hasAgentActed = true
    model.take(.claim(handle: handle))
    // From its first call with the handle, another subagent of the server is no longer taken for it.
    try workspace.agents.report(ProgressReport(), on: Self.task, by: caller(agent, handle: handle))
  }

  /// Nil where that depends on a reservation, or on which machine can tell that a server has ended.
  private var mayClaim: Bool? {
    if model.status.isTerminal { return false }
    guard let handle = model.handle else { return true }
    let isAtWork = !model.isQueued && !restarted.contains(handle) && tenures.contains { $0?.handle == handle }
    return isAtWork ? false : nil
  }

  /// A wait that does not block. The client drops three answers in ten.
  private func wait(_ agent: Int, in tenure: Tenure) throws {
    let machine = Self.machineOfAgent[agent]
    let isLive = model.allowsWork(with: tenure.handle)
    let outcome = try attempt("agent \(agent) waits", on: machine, isAllowed: isLive ? true : nil) {
      try machines[machine].workspace.agents.takeReply(
        on: Self.task, after: tenure.cursor, by: caller(agent, handle: tenure.handle))
    }
    guard let outcome else { return }
    let reply = outcome.reply
    if isLive { model.take(.work) }
    restarted.remove(tenure.handle)
    if reply.event != .timeout { undoable?.hasAgentActed = true } else { undoable = nil }
    // The user's reply quotes the token of what the user saw.
    let text = reply.text ?? ""
    if reply.event == .answered {
      try check(text.contains("to \(tenure.question ?? "nothing")"), "The agent took \(text) for its own answer")
    }
    if reply.event == .approved || reply.event == .sentBack {
      let isOwn = text.contains("to \(tenure.handoff ?? "nothing")") || text.contains("to <script")
      // A claim that crossed with another agent's handoff holds that handoff, and must hear of a later verdict on it.
      let sinceClaim = try machines[machine].task(1).changes.drop { $0.context.claim != tenure.handle }
      let isInherited = tenure.handoff == nil && sinceClaim.contains { $0.repliesTo != nil && $0.comment == text }
      try check(isOwn || isInherited, "The agent took \(text) for the verdict on its own handoff")
    }
    if dice.chance(70) { receive([text] + reply.notices, outcome.cursor, in: tenure) }
  }

  func receive(_ texts: [String], _ cursor: ReplyCursor, in tenure: Tenure) {
    tenure.received += texts.joined(separator: "\n")
    tenure.cursor = cursor
  }

  /// A commit hook may hand the task over, and may not claim it from an agent at work.
  func stepScript(on machine: Int) throws {
    let workspace = machines[machine].workspace
    let script = try workspace.actor(Signature(name: "git"))
    if mayClaim == false, !model.status.isTerminal, isPredictable, dice.chance(40) {
      let moved = try attempt("script claims", on: machine, isAllowed: false) {
        try workspace.tasks.update(Self.task, TaskEdit(status: .inProgress), by: script)
      }
      if moved != nil { undoable = nil }
      return
    }
    let seen = try task(on: machine)
    guard !seen.status.isHandoff, !seen.status.isTerminal else { return }
    let edit = TaskEdit(status: .readyForReview, comment: token("script"))
    let outcome = try attempt("script hands over \(edit.comment ?? "")", on: machine, isAllowed: nil) {
      try workspace.tasks.update(Self.task, edit, by: script)
    }
    guard let outcome else { return }
    undoable = nil
    model.take(.scriptHandsOver(handle: outcome.handle))
  }

  /// A check has failed, and Transit sends the handoff back. That must leave what sync has overruled in the inbox.
  func stepTransit(on machine: Int) throws {
    let seen = try machines[machine].task(1)
    guard let handoff = seen.summary.work.handoff, seen.summary.work.claim != nil else { return }
    let text = "\(token("check")) to \(seen.comments.first { $0.id == handoff.id }?.text ?? "<script>")"
    let outcomes = try attempt("Transit sends back \(text)", on: machine, isAllowed: true) {
      try machines[machine].workspace.inbox.respond(.sendBack, to: .named([Self.task]), text: text, by: .transit)
    }
    guard let outcome = outcomes?.first else { return }
    try check(outcome.change?.author == .transit, "Transit signed as someone else")
    try check(outcome.after.summary.work.overruled == seen.summary.work.overruled, "Transit dismissed an item")
    undoable = nil
    model.take(.sendBack)
  }

  func stepUser(on machine: Int) throws {
    let seen = try machines[machine].task(1)
    let task = seen.summary
    if task.status.isTerminal { return try edit(TaskEdit(status: .idea), .userMoves(.idea), on: machine) }
    if undoable?.machine == machine, dice.chance(40) { return try undo() }
    if let question = task.work.question, dice.chance(70) {
      // An agent on another machine may replace its question while the user is typing the answer.
      let asker = tenures.firstIndex { $0?.question == question.text }
      if let asker, Self.machineOfAgent[asker] != machine, dice.chance(30) { try stepAgent(asker, asks: true) }
      return try respond(.answer, nil, quoting: question.text, on: machine)
    }
    if let handoff = task.work.handoff, dice.chance(70) {
      let note = seen.comments.first { $0.id == handoff.id }?.text ?? "<script>"
      return try dice.chance(40)
        ? respond(.approve, .approve, quoting: note, on: machine)
        : respond(.sendBack, .sendBack, quoting: note, on: machine)
    }
    switch dice.below(12) {
    case 0 where task.work.liveClaim == nil && !task.status.isHandoff && task.job == .build:
      try respond(.queue, .queueToPlan, job: .plan, on: machine)
    case 0..<3 where task.work.claim == nil && !task.status.isHandoff: try respond(.queue, .queue, on: machine)
    case 3: try respond(.release, .release, on: machine)
    case 4: try edit(TaskEdit(status: .abandoned), .userMoves(.abandoned), on: machine)
    case 5, 6:
      edits.append(token("edit"))
      try edit(TaskEdit(description: (edits.last ?? "") + "\n\n" + (task.description ?? "")), nil, on: machine)
    case 7:
      labels.append(token("label"))
      var plan = PlanEdit()
      plan.addedLabels = labels.suffix(1)
      try edit(TaskEdit(plan: plan), nil, on: machine)
    default:
      userWords.append(token("comment"))
      try edit(TaskEdit(comment: userWords.last), nil, on: machine)
    }
  }

  private func edit(_ edit: TaskEdit, _ step: LoopModel.Step?, on machine: Int) throws {
    let what = edit.comment ?? edit.status?.rawValue ?? edit.description?.lines.first ?? "a label"
    _ = try attempt("user writes \(what)", on: machine, isAllowed: true) {
      try machines[machine].workspace.tasks.update(Self.task, edit, by: Self.user)
    }
    guard let step else { return }
    undoable = nil
    model.take(step)
  }

  private func respond(
    _ action: ResponseAction, _ step: LoopModel.Step?, quoting seen: String? = nil, job: AgentJob? = nil,
    on machine: Int
  )
    throws
  {
    let word = token("reply")
    let text = seen.map { "\(word) to \($0)" }
    let outcomes = try attempt("user: \(action) \(text ?? "")", on: machine, isAllowed: true) {
      try machines[machine].workspace.inbox.respond(
        action, to: .named([Self.task]), text: text, job: job, by: Self.user)
    }
    if outcomes != nil, text != nil { userWords.append(word) }
    undoable = outcomes.flatMap(UndoStep.init).map { Undoable(step: $0, machine: machine, before: model) }
    if let step { model.take(step) }
  }

  private func undo() throws {
    guard let last = undoable else { return }
    undoable = nil
    let outcomes = try attempt("user undoes", on: last.machine, isAllowed: !last.hasAgentActed) {
      try machines[last.machine].workspace.tasks.revert(last.step, own: last.step.changeIDs, by: Self.user)
    }
    guard outcomes != nil else { return }
    undoneSteps.formUnion(last.step.changeIDs)
    model = last.before
  }
}
