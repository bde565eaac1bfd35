import JSONKit
import SystemKit
import TransitClients
import TransitDomain
import TransitStore

// What happens when an agent ends its turn.
extension HookService {
  /// Marks each agent that still has work to do as stopped. If the client can be woken, waits for the user's reply.
  func endTurn(_ event: HookEvent, of locals: [LocalAgent]) throws -> HookAnswer {
    let canWake = event.canWake
    // Find the client before anything that may wait, because once it has ended, this process has another parent.
    let client = canWake ? RunningProcess.client : nil
    let waiter = UUID()
    if canWake {
      for local in locals {
        try files.update(local.handle, of: local.task) {
          $0.seen = store.now()
          $0.waiter = waiter
        }
      }
      if let news = try takeNews(for: locals) { return .wake(news) }
    }
    for agent in try holdings(of: locals) where !agent.isWaitingForUser && !event.hasBackgroundWork {
      try agents.setPause(pause(after: event), of: agent.claim, on: agent.task.id)
    }
    guard let client else { return .nothing }
    var limit = WaitLimit(until: nil)
    limit.process = client
    return try awaitNews(for: locals, as: waiter, limit)
  }

  /// Follows the client's log until the user interrupts the turn, and then ends that. The turn's own end relieves this hook.
  func awaitInterruption(after event: HookEvent, of locals: [LocalAgent]) throws -> HookAnswer {
    guard event.canWake, event.subagent == nil, let (log, mark) = event.client.interruption,
      let client = RunningProcess.client
    else {
      return .nothing
    }
    var seen = FileSystem.size(of: log) ?? 0
    let waiter = UUID()
    for local in locals { try files.update(local.handle, of: local.task) { $0.waiter = waiter } }
    while !client.hasEnded, locals.contains(where: { files.agent(of: $0.handle)?.waiter == waiter }) {
      let added = try File.ifPresent(log)?.read(upTo: max(0, (FileSystem.size(of: log) ?? 0) - seen), at: seen) ?? []
      if added.firstRange(of: mark.utf8) != nil { return try endTurn(event, of: locals) }
      // The last line may not be whole yet.
      seen += added.lastIndex(of: 0x0A).map { $0 + 1 } ?? 0
      Deadline(after: .milliseconds(500)).sleep()
    }
    return .nothing
  }

  /// A copy that waits for the store's lock as long as a command does, for use once the client is not held up.
  var withLongLockWait: HookService {
    HookService(
      agents: Workspace(store: store, pushesInBackground: true).waiting { $0.length < Workspace.lockWaitLimit }.agents)
  }

  private func awaitNews(for locals: [LocalAgent], as waiter: UUID, _ limit: WaitLimit) throws -> HookAnswer {
    let answer = try agents.tasks.watch(limit) { _ throws(TransitError) -> HookAnswer? in
      let own = locals.filter { files.agent(of: $0.handle)?.waiter == waiter }
      guard !own.isEmpty else { return HookAnswer.nothing }
      do {
        if let news = try takeNews(for: own) { return .wake(news) }
        return try holdings(of: own).isEmpty ? HookAnswer.nothing : nil
      } catch {
        throw TransitError(error)
      }
    }
    return answer ?? .nothing
  }

  /// Returns the replies that these agents have not heard, in words, and records that they have now.
  func takeNews(for locals: [LocalAgent]) throws -> String? {
    let texts = try locals.compactMap { try agents.takeNews(on: $0.task, handle: $0.handle) }
    return texts.joined(separator: "\n\n").unlessBlank
  }

  private func pause(after event: HookEvent) -> Pause {
    let error = event.kind == .stopFailure ? event.json["error"].string : nil
    let isLimit = ["rate_limit", "billing_error"].contains(error)
    let wasInterrupted = event.kind == .interrupt || event.kind == .watch
    let message = wasInterrupted ? "It was interrupted in its terminal." : event.lastMessage?.unlessBlank ?? error
    return Pause(
      isLimit ? .limit : .stopped, message: message.map { String($0.suffix(Pause.messageLimit)) }, since: store.now())
  }
}

extension AgentService {
  /// Returns what the user has said that the agent of a claim has not heard, or nil if nothing is worth waking it for.
  fileprivate func takeNews(on id: UUID, handle: String) throws -> String? {
    let caller = try tasks.store.read { snapshot -> Caller? in
      let task = try snapshot.resolve(.id(id))
      let conversation = try task.conversation()
      let claims = [task.summary.work.liveClaim].compactMap { $0 } + conversation.endedClaims.reversed().map(\.claim)
      guard let claim = claims.first(where: { $0.handle == handle }) else { return nil }
      var caller = Caller(holding: claim)
      if task.summary.work.liveClaim == nil { caller.handle = handle }
      let ownership = Ownership(of: task.summary, by: caller, at: snapshot.now) { conversation }
      let messages = Messages(in: conversation, for: claim)
      // A started agent has no next task, so it costs nothing to leave it asleep.
      if claim.isStarted, task.summary.status.isTerminal { return nil }
      let hasNews = !messages.lines.isEmpty && messages.reply.event != .timeout
      return hasNews && ownership.claim?.handle == handle && ownership.mayListen ? caller : nil
    }
    guard let caller else { return nil }
    let reply = try takeReply(on: .id(id), by: .agent(caller)).reply
    return AgentNotice.wakeUp(with: reply, on: try tasks.summary(.id(id)), handle: handle)
  }
}
