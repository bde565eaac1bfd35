import JSONKit
import SystemKit
import TransitClients
import TransitDomain
import TransitStore
import TransitSync

// How a request for permission gets to the board, and the answer back.
extension HookService {
  /// Tells a hook that runs apart from its client which process that client is.
  private static let clientVariable: String = "TRANSIT_HOOK_CLIENT"
  /// How long a request stays out of the inbox, in case the client or the user settles it at once.
  private static let grace: Duration = .seconds(1)

  /// Shows the request until it is answered, here or in the client's terminal.
  func askPermission(_ event: HookEvent, for held: [Held]) throws -> HookAnswer {
    let candidates = held.filter { $0.task.work.claim != nil }.sorted { $0.claim.since > $1.claim.since }
    let detachedFrom = Environment[Self.clientVariable].flatMap { Int($0) }
    guard !event.client.isHeadless, let agent = candidates.first(where: { !$0.isWaitingForUser }) ?? candidates.first,
      let client = detachedFrom.map(RunningProcess.init) ?? RunningProcess.client
    else { return .nothing }
    if let form = event.client.form, !event.client.holdsPromptBack,
      let answer = try withLongLockWait.relay(form, event, of: agent, in: client)
    {
      return answer
    }
    guard !event.client.holdsPromptBack || detachedFrom != nil else {
      try handOff(event, of: client)
      return .nothing
    }
    let request = PermissionRequest(
      id: RequestFiles.newID(handle: agent.claim.handle, asker: event.asker, call: event.call), tool: event.tool,
      input: event.input, takesAnswer: !event.client.holdsPromptBack && !event.client.isForm, asked: store.now())
    try files.update(agent.claim.handle, of: agent.task.id) { $0.seen = store.now() }
    let signals = try Signals()
    let file = try requests.create(request)
    let answer = Result { try withLongLockWait.wait(for: request, event, of: agent, in: client, signals) }
    try withExtendedLifetime(file) { try requests.remove(request.id) }
    return try answer.get()
  }

  private func wait(
    for request: PermissionRequest, _ event: HookEvent, of agent: Held, in client: RunningProcess, _ signals: Signals
  ) throws -> HookAnswer {
    let watcher = store.watch()
    let shownAt = Deadline(after: Self.grace)
    var isTold = false
    // The client ends the hook with a signal if the user refuses in its terminal.
    while !client.hasEnded, !Self.hasStarted(event.command, in: client), !signals.take().contains(where: \.ends) {
      let state = requests.state(of: request.id)
      guard state == .new || state == .open else { break }
      if state == .new, shownAt.hasPassed, try requests.move(request.id, from: .new, to: .open) {
        Notifier(store: store, sync: agents.tasks.transactions.sync).start()
        isTold = tellOtherMachines(Pause(.permission, since: request.asked), of: agent)
      }
      let next = state == .new ? shownAt : Deadline(after: .seconds(1))
      _ = Deadline.wait(reading: watcher.files + [signals.file], until: next)
      _ = watcher.takeChange()
    }
    let state = requests.state(of: request.id)
    if isTold { _ = tellOtherMachines(nil, of: agent) }
    return state == .allowed ? .allow(input: nil) : state == .denied ? .deny(AgentNotice.denied) : .nothing
  }

  /// Returns whether the journal was written to. Without a remote, it never is.
  private func tellOtherMachines(_ pause: Pause?, of agent: Held) -> Bool {
    do {

      guard try SettingsFile(of: store).load().remote != nil else { return false }
      try agents.setPause(pause, of: agent.claim, on: agent.task.id)
      return true
    } catch {
      // The request can still be answered on this machine, which matters more.
      return false
    }
  }

  /// Whether the client has started a command since this hook began. No event says that the user allowed a command in
  /// the terminal, so without this a long one would stay in the inbox until it ends.
  private static func hasStarted(_ command: String?, in client: RunningProcess) -> Bool {
    // The client quotes the command for a shell, which changes its special characters.
    let plainParts = command?.split { $0.isNewline || "'\"\\!$`<".contains($0) } ?? []
    guard let part = plainParts.max(by: { $0.count < $1.count }), let hook = RunningProcess.current else {
      return false
    }
    return client.children.contains { $0.start > hook.start && $0.commandLine.contains(part) }
  }

  /// Passes the event to a hook process of its own, so that the client can show its prompt.
  private func handOff(_ event: HookEvent, of client: RunningProcess) throws {
    let input = try FileSystem.withTemporaryDirectory(named: "transit") { try File($0 + "/event", .replace) }
    try input.write(event.json.bytes, at: 0)
    let null = try File("/dev/null", .update)
    let command = agents.tasks.transactions.sync.command(["hook"], variables: [Self.clientVariable: String(client.id)])
    _ = try command.spawn(streams: [input, null, null])
  }
}

extension AgentService {
  /// Allows or denies a request. Only the board calls this: no command, intent or tool may.
  package func answer(_ request: PermissionRequest, on task: TaskSummary, allowing: Bool) throws {
    let files = RequestFiles(in: tasks.store.places)
    guard request.takesAnswer, request.isWhole || !allowing,
      task.work.claim.flatMap({ files.oldestOpen(of: $0.handle) }) == request,
      try files.move(request.id, from: .open, to: allowing ? .allowed : .denied)
    else { throw TransitError.conflict(.requestIsOver, task: task.fullLabel) }
  }
}
