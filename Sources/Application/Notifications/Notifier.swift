import SystemKit
import TransitDomain
import TransitStore
import TransitSync

/// Runs the user's `notify` command once for each new inbox item.
///
/// Each write and each pull starts `transit notify` in the background, unless one is running. That process stays for
/// as long as an agent or Transit is working on this machine, because that can end without any write.
package struct Notifier: Sendable {
  private static let timeLimit: Int = 30

  let store: Store
  let sync: SyncService

  private var statePath: String { store.places.agents + "/notified" }

  /// Starts the background process, if there is a command and no such process.
  func start() {
    do {
      guard try command() != nil, try lock().attempt(.exclusive) else { return }
      try sync.command(["notify"]).startDetached()
    } catch {
      // The write is saved, and its item stays new for the next try. `transit config` names a mistake in the file.
    }
  }

  /// Does the work of the background process.
  package func run() throws {
    let lock = try lock()
    // Most runs end at once, so the watch starts only when it is needed.
    var watcher: DirectoryWatcher?
    while FileSystem.exists(store.places.journal), try lock.attempt(.exclusive), let command = try command() {
      let seen = try store.read(\.position)
      guard try announceNewItems(with: command) else {
        // A write that found the lock taken has started no process, so it must be looked at here.
        lock.release()
        if try store.read(\.position) == seen { return }
        continue
      }
      if let watcher { awaitChange(watcher) }
      watcher = watcher ?? store.watch()
    }
  }

  /// Whether `problem` has something to say, or would throw.
  package var hasFailed: Bool {
    do { return try problem() != nil } catch { return true }
  }

  /// The reason why the command last failed, or nil if it has worked since.
  package func problem() throws -> TransitError? { try NotifierState(path: statePath)?.problem }

  /// Returns the same reason, but only the first time that it is asked for.
  package func takeNewProblem() throws -> TransitError? {
    guard let problem = try problem(), !FileSystem.exists(statePath + "-reported") else { return nil }
    _ = try File(statePath + "-reported", .replace)
    return problem
  }

  private func command() throws -> String? { try ConfigurationFile(path: store.places.configurationFile).notify }

  private func lock() throws -> FileLock {
    try FileSystem.makeDirectory(store.places.agents + "/notifier")
    return FileLock(on: try File(store.places.agents + "/notifier"))
  }

  private func awaitChange(_ watcher: DirectoryWatcher) {
    let nextLook = Deadline(after: .seconds(60))
    while !nextLook.hasPassed, FileSystem.exists(store.places.journal) {
      if watcher.wait(until: Deadline(after: .seconds(2))) { return }
    }
  }

  /// Returns whether anything on this machine is still working.
  private func announceNewItems(with command: String) throws -> Bool {
    let (items, inChores, isAgentWorking) = try store.read { snapshot in
      var isWorking = false
      var inChores: [UUID] = []
      try snapshot.forEachTask(includingFinished: false) { task in
        if task.work.chore != nil { inChores.append(task.id) }
        guard let claim = task.work.claim, claim.knownUntil == nil else { return }
        if [.working, .permission].contains(task.agentState(at: snapshot.now)) { isWorking = true }
      }
      return (try snapshot.inbox(of: Array(snapshot.projects().values)), inChores, isWorking)
    }
    let saved = try NotifierState(path: statePath)
    // What was in the inbox before the user set the command is not news.
    let configured = FileSystem.modificationTime(of: FileSystem.resolved(store.places.configurationFile)) ?? 0
    var state = saved ?? NotifierState(sent: items.filter { $0.listed.task.waitingSince.milliseconds < configured })
    state.follow(items, keepingThoseOf: inChores)
    if state != saved { try state.save(at: statePath) }
    for item in state.due(among: items, with: command) {
      let result = try run(command, for: item.withoutSecrets)
      if result.status == 0 { try FileSystem.remove(statePath + "-reported") }
      state.record(item, among: items, command: command, status: result.status, output: result.output)
      try state.save(at: statePath)
      if result.status != 0 { break }
    }
    return isAgentWorking || !inChores.isEmpty
  }

  private func run(_ command: String, for item: InboxItem) throws -> (status: Int, output: String) {
    let task = item.listed.task
    var variables = try ReviewService(store: store).variables(for: task, in: item.listed.project)
    variables["TRANSIT_KIND"] = item.need.rawValue
    variables["TRANSIT_TEXT"] = String((item.text ?? task.name).filter { $0 != "\0" }.prefix(Pause.messageLimit))
    return try UserCommand(script: command, variables: variables, folder: Environment.homeDirectory)
      .run(timeLimit: Self.timeLimit, setBy: nil)
  }
}
