import SystemKit
import TransitDomain
import TransitStore

/// Decides which kind of round, if any, each trigger should run now.
private struct DueWork {
  let schedule: SyncSchedule
  let now: Timestamp
  let hasBacklog: Bool
  let needsImmediatePush: Bool

  var nextPush: Timestamp { schedule.nextPush(needsImmediatePush: needsImmediatePush) }

  /// False if another process has just made the check.
  var isCheckDue: Bool { schedule.nextCheck(lastActivity: now) <= now }

  /// The round to run when the user turns to the board. Waiting changes are pushed despite a back-off, unless the host
  /// has refused the login.
  var boardFocused: SyncService.Purpose? {
    if schedule.isBarred { return nil }
    if hasBacklog, !schedule.backoffs.isEmpty { return .forced }
    return push ?? (isCheckDue ? .look : nil)
  }

  var push: SyncService.Purpose? {
    guard hasBacklog, nextPush <= now else { return nil }
    return needsImmediatePush ? .forced : .routine
  }
}

extension SyncService {
  private static let numberWaitLimit: Duration = .seconds(3)
  /// For how many milliseconds after a failure a new task does not wait for its number.
  private static let noWaitAfterFailure: Int = 30_000

  /// Returns a process that runs `transit` on the same data folder.
  package func command(_ arguments: [String], variables: [String: String] = [:]) -> ChildProcess {
    // The process works for the user, even if an agent's call has started it.
    let environment = UserEnvironment(in: store.places).variables.merging(variables) { $1 }
    return ChildProcess(
      [Environment.executable] + (store.places.home.map { ["--home", $0] } ?? []) + arguments, environment: environment)
  }

  /// Starts a background sync, unless sync is off or a process is already waiting to run for the same trigger.
  package func syncInBackground(_ trigger: SyncTrigger = .push) {
    do {
      // Without a journal, the data folder may be in the middle of a restore from a backup, and must not be created
      // anew.
      guard FileSystem.exists(store.places.journal), let remote = try settings.load().activeRemote else { return }
      do {
        guard try queue(for: trigger, with: remote).attempt(.exclusive) else { return }
        try command(["sync", "--background", "--errand", trigger.rawValue]).startDetached()
      } catch {
        try record(error)
      }
    } catch {
      // The caller's write is safe in the journal. The next round pushes it, or reports why it cannot.
    }
  }

  /// Does the work of the background process. If it has to wait before it may push, it also pushes the changes that are
  /// written meanwhile.
  package func run(_ trigger: SyncTrigger) throws {
    guard FileSystem.exists(store.places.journal), let remote = try settings.load().activeRemote else { return }
    let queue = try queue(for: trigger, with: remote)
    var isDone = false
    while !isDone, try queue.attempt(.exclusive) {
      if trigger == .push { try waitUntilPushIsDue() }
      guard FileSystem.exists(store.places.journal) else { return }
      // Once the queue is released, a new write starts its own process. The round that held the sync lock before may
      // have changed what is due, so `attempt` checks again.
      isDone = try withSyncLock {
        queue.release()
        return try attempt(trigger)
      }
    }
  }

  /// Runs a round if one is due. Returns false if there are changes whose push must wait longer.
  ///
  /// Precondition: the caller holds the sync lock.
  private func attempt(_ trigger: SyncTrigger) throws -> Bool {
    guard let due = try dueWork() else { return true }
    let purpose: Purpose? =
      switch trigger {
      case .push: due.push
      case .check: due.isCheckDue ? due.push ?? .look : nil
      case .boardFocused: due.boardFocused
      case .userRequest: .forced
      }
    guard let purpose else { return trigger != .push || !due.hasBacklog }
    _ = try round(purpose)
    return true
  }

  private func waitUntilPushIsDue() throws {
    var watcher: DirectoryWatcher?
    while FileSystem.exists(store.places.journal), let due = try dueWork(), due.hasBacklog, due.push == nil {
      // The first pass only starts the watch and then checks again, so that no write in between is missed.
      _ = watcher?.wait(until: Deadline(after: .milliseconds(min(due.nextPush - due.now, 5000))))
      watcher = watcher ?? store.watch()
    }
  }

  /// Returns what is due now, or nil while sync is off.
  private func dueWork() throws -> DueWork? {
    guard let remote = try settings.load().activeRemote else { return nil }
    let state = SyncState(for: remote, in: store.places)
    return try store.read { snapshot in
      let published = state.bookmark.flatMap { $0.isValid(in: snapshot) ? $0.end : nil }
      return DueWork(
        schedule: state.schedule(at: snapshot.now), now: snapshot.now,
        hasBacklog: published?.localCount != snapshot.position.localCount,
        needsImmediatePush: published.map { snapshot.hasChangeThatNeedsImmediatePush(after: $0.entryCount) } ?? true)
    }
  }

  /// Returns the lock that lets only one process wait for each trigger. Processes without an ssh agent have their own,
  /// because they may back off for long and must not block one that can log in.
  private func queue(for trigger: SyncTrigger, with remote: String) throws -> FileLock {
    let name = trigger == .push ? "queue" : trigger.rawValue
    return try lock(named: SyncState.lacksSSHAgent(for: remote) ? name + "-without-agent" : name)
  }

  /// Waits a few seconds for the background round to give a new task its number. It returns early once `hasNumber` is
  /// true, or if the remote has failed recently.
  package func awaitNumber(until hasNumber: () -> Bool) {
    guard let remote = try? settings.load().activeRemote else { return }
    let watcher = store.watch()
    // The push may have to wait for the end of a break in the `PushLog`, so the limit allows for that.
    var schedule = SyncSchedule(at: store.now())
    schedule.pushes = SyncState(for: remote, in: store.places).pushes
    let deadline = Deadline(
      after: Self.numberWaitLimit + .milliseconds(max(0, schedule.nextPush(needsImmediatePush: true) - store.now())))
    while !deadline.hasPassed {
      if hasNumber() || hasFailedLately(remote) { return }
      _ = watcher.wait(until: deadline)
    }
    do { try File(stallPath, .replace).write(store.now().preciseText) } catch {
      // Without the file, the next new task only waits again.
    }
  }

  /// A file that holds the time at which a wait for a number last ran out. It reveals a hanging remote long before the
  /// round itself fails.
  private var stallPath: String { store.places.sync + "/stalled" }

  /// Returns whether a round failed or stalled so recently that waiting for the remote is pointless.
  func hasFailedLately(_ remote: String) -> Bool {
    let state = SyncState(for: remote, in: store.places)
    let stalled = (try? FileSystem.contents(of: stallPath)).flatMap {
      Timestamp(text: String(decoding: $0, as: UTF8.self))
    }
    if state.failures > 0, state.schedule(at: store.now()).wasRefusedRecently { return true }
    return [state.failures == 0 ? nil : state.finished, stalled].contains { moment in
      guard let moment, state.succeeded.map({ moment > $0 }) ?? true else { return false }
      return (0..<Self.noWaitAfterFailure).contains(store.now() - moment)
    }
  }
}
