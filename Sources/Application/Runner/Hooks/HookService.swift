import JSONKit
import SystemKit
import TransitClients
import TransitDomain
import TransitStore

/// Follows agents through their clients' hooks.
///
/// An event names a conversation, and never a task. So the service links a conversation to a claim when it sees the
/// claim's handle go by, and keeps that link in a `LocalAgent`. An event of a conversation without a link ends there,
/// before the store is opened. Only a stop, and going on after one, is written to the journal.
package struct HookService: Sendable {
  /// A linked agent, with its task as it is now.
  struct Held {
    let local: LocalAgent
    let task: TaskSummary
    let claim: Claim

    var isWaitingForUser: Bool { task.work.question != nil || task.status.isHandoff }
  }

  /// The milliseconds for which one sign of life is enough.
  private static let signInterval: Int = 30_000

  let agents: AgentService

  var store: Store { agents.tasks.store }
  var files: AgentFiles { AgentFiles(in: store.places) }
  var requests: RequestFiles { RequestFiles(in: store.places) }

  /// Handles one event. For a request or the end of a turn, it may wait for as long as the client runs.
  package func receive(_ event: HookEvent) throws -> HookAnswer {
    try link(event)
    let locals = try files.agents(in: event.conversation)
    guard !locals.isEmpty else { return .nothing }
    switch event.kind {
    case .toolSucceeded, .toolFailed:
      for local in locals { try requests.withdraw(handle: local.handle, asker: event.asker, call: event.call) }
      // Nothing tells a hook that runs apart from its client of a refusal. The agent's going on is the first sign.
      for local in locals where event.client.holdsPromptBack {
        try requests.withdrawOpen(handle: local.handle, asker: event.asker)
      }
      let own = try noteAtWork(Self.own(among: locals, for: event), after: event)
      if event.kind == .toolSucceeded, let news = try closingForms(of: locals, after: event) { return .context(news) }
      return adviceAfterRequest(own, event)
    case .prompt:
      try withdrawRequests(of: locals, by: event.asker)
      try dismissWaiters(of: locals)
      try noteAtWork(locals, after: event)
      if let news = try closingForms(of: locals, after: event) { return .context(news) }
    case .sessionStart:
      let held = try noteAtWork(locals, after: event)
      return held.isEmpty ? .nothing : .context(AgentNotice.reminder(of: held.map { ($0.task, $0.claim.handle) }))
    case .permission: return try askPermission(event, for: holdings(of: Self.own(among: locals, for: event)))
    case .subagentStop: try withdrawRequests(of: locals, by: event.asker)
    case .stop, .stopFailure, .interrupt:
      try withdrawRequests(of: locals, by: event.asker)
      return try endTurn(event, of: locals.filter { $0.subagent == nil || !event.hasBackgroundWork })
    case .watch: return try awaitInterruption(after: event, of: locals.filter { $0.subagent == nil })
    case .sessionEnd:
      try withdrawRequests(of: locals, by: nil)
      for local in locals {
        try files.update(local.handle, of: local.task) {
          $0.seen = $0.seen ?? store.now()
          $0.ended = store.now()
          $0.waiter = nil
        }
      }
    }
    return .nothing
  }

  /// Reads the tasks of some agents, and forgets each agent whose claim has ended.
  func holdings(of locals: [LocalAgent]) throws -> [Held] {
    let tasks = try store.read { try $0.histories(Set(locals.map(\.task))).compactMapValues(\.summary) }
    return try locals.compactMap { local in
      guard let task = tasks[local.task], let claim = task.work.liveClaim, claim.handle == local.handle else {
        try files.remove(local.handle)
        return nil
      }
      return Held(local: local, task: task, claim: claim)
    }
  }

  /// The agents that an event is about. A subagent without a task of its own works for its parent's.
  private static func own(among locals: [LocalAgent], for event: HookEvent) -> [LocalAgent] {
    let candidates = [locals.filter { $0.subagent == event.subagent }, locals.filter { $0.subagent == nil }]
    return candidates.first { !$0.isEmpty } ?? locals
  }

  /// Links the event's conversation to each claim of this machine whose handle the event shows.
  private func link(_ event: HookEvent) throws {
    let isStart = event.kind == .sessionStart && event.json["source"] != "clear"
    let given = isStart ? Environment["TRANSIT_CLAIM"].flatMap { RunningProcess.hasOwnEnvironment ? $0 : nil } : nil
    guard let text = event.textWithHandle ?? given else { return }
    if let known = files.agent(of: text), known.conversation == event.conversation, known.subagent == event.subagent {
      return
    }
    var found: [(handle: String, task: UUID)] = []
    try store.read { snapshot in
      try snapshot.forEachTask(includingFinished: false) { task in
        if let claim = task.work.liveClaim, text.contains(claim.handle) { found.append((claim.handle, task.id)) }
      }
    }
    for (handle, task) in found {
      try files.update(handle, of: task) {
        $0.conversation = event.conversation
        $0.subagent = event.subagent
        if $0.run == nil { $0.pane = LocalAgent.Pane.current ?? $0.pane }
      }
    }
  }

  /// Records that agents are at work.
  @discardableResult
  private func noteAtWork(_ locals: [LocalAgent], after event: HookEvent) throws -> [Held] {
    let now = store.now()
    let held = try holdings(of: locals)
    for agent in held {
      if agent.local.ended != nil || agent.local.seen.map({ abs(now - $0) >= Self.signInterval }) ?? true {
        try files.update(agent.local.handle, of: agent.task.id) {
          $0.seen = now
          $0.ended = nil
        }
      }
      // A client that has only been started again still waits for a prompt.
      if agent.claim.pause != nil, event.kind != .sessionStart {
        try agents.setPause(nil, of: agent.claim, on: agent.task.id)
      }
    }
    return held
  }

  /// The user's reply must not be lost to a busy store, so this waits for that as long as a command does.
  private func closingForms(of locals: [LocalAgent], after event: HookEvent) throws -> String? {
    locals.contains { $0.form != nil } ? try withLongLockWait.closeForms(of: locals, after: event) : nil
  }

  /// After a handoff or a question, tells an agent that can be woken that it need not wait.
  private func adviceAfterRequest(_ held: [Held], _ event: HookEvent) -> HookAnswer {
    let isRequest = ["update_task_status", "ask_person"].contains { event.tool == "mcp__transit__" + $0 }
    guard event.kind == .toolSucceeded, isRequest, event.client.canWake, event.subagent == nil,
      held.contains(where: \.isWaitingForUser)
    else { return .nothing }
    return .context(AgentNotice.noNeedToWait)
  }

  /// Ends the hook that has waited since the last turn.
  private func dismissWaiters(of locals: [LocalAgent]) throws {
    for local in locals where files.agent(of: local.handle)?.waiter != nil {
      try files.update(local.handle, of: local.task) { $0.waiter = nil }
    }
  }

  private func withdrawRequests(of locals: [LocalAgent], by asker: String?) throws {
    for local in locals { try requests.withdraw(handle: local.handle, asker: asker) }
  }
}

extension AgentService {
  /// Records why the agent of a claim has stopped, or with nil that it goes on. It does nothing if the claim has ended.
  func setPause(_ pause: Pause?, of claim: Claim, on task: UUID) throws(TransitError) {
    try withGate(of: .id(task), by: .agent(Caller(holding: claim))) { gate in
      guard case .holder(let current) = gate.ownership.role, current.handle == claim.handle else { return }
      var write = try gate.writer.validate([], for: gate.task.summary)
      write.add(pause.map { .pause(gate.agent, $0) } ?? .progress(gate.agent, activity: nil, heard: []))
      _ = try gate.pass(write, as: .work)
    }
  }
}
