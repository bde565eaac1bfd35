import SystemKit
import TransitDomain
import TransitStore

/// Why a process in the background contacts the remote.
package enum SyncErrand: String, CaseIterable, Sendable {
  /// Something was written.
  case push
  /// A monitor's time has come.
  case check
  /// The person has turned to the board.
  case glance
  /// The person has asked for it.
  case asked
}

/// What is due now.
private struct Plan {
  let schedule: SyncSchedule
  let now: Timestamp
  let hasBacklog: Bool
  let needsImmediatePush: Bool

  var nextPush: Timestamp { schedule.nextPush(needsImmediatePush: needsImmediatePush) }

  /// False if another monitor has just made it.
  var isCheckDue: Bool { schedule.nextCheck(touched: now) <= now }

  /// A look at the board overrides a pause, unless the host has refused the login, or there has just been a check.
  var glance: SyncService.Purpose? {
    if schedule.isBarred { return nil }
    if hasBacklog, !schedule.setbacks.isEmpty { return .forced }
    return push ?? (isCheckDue ? .look : nil)
  }

  var push: SyncService.Purpose? {
    guard hasBacklog, nextPush <= now else { return nil }
    return needsImmediatePush ? .forced : .routine
  }
}

extension SyncService {
  private static let numberPatience: Duration = .seconds(3)
  /// How long after a failure creates do not wait, in milliseconds.
  private static let quietSpell: Int = 30_000

  /// The command line that runs `transit` on the same data.
  package func command(_ arguments: [String]) -> ChildProcess {
    ChildProcess([Environment.executable] + (store.places.home.map { ["--home", $0] } ?? []) + arguments)
  }

  /// Starts a process that does the errand, unless sync is off or one is already waiting to do the same.
  package func syncInBackground(_ errand: SyncErrand = .push) {
    do {
      // A data folder that is being put back from a backup must not be made anew in its way.
      guard FileSystem.exists(store.places.journal), let remote = try settings.load().activeRemote else { return }
      do {
        guard try queue(for: errand, with: remote).attempt(.exclusive) else { return }
        try command(["sync", "--background", "--errand", errand.rawValue]).startDetached()
      } catch {
        try record(error)
      }
    } catch {
      // The caller's write is safe in the journal and counts as waiting. The next round takes it, or says why not.
    }
  }

  /// What the background process does. One that waits to push takes all the changes that come meanwhile.
  package func run(_ errand: SyncErrand) throws {
    guard FileSystem.exists(store.places.journal), let remote = try settings.load().activeRemote else { return }
    let queue = try queue(for: errand, with: remote)
    var isDone = false
    while !isDone, try queue.attempt(.exclusive) {
      if errand == .push { try waitUntilPushIsDue() }
      guard FileSystem.exists(store.places.journal) else { return }
      // From here on a new write starts a process of its own, and the round before may have changed what is due.
      isDone = try takingTurns {
        queue.release()
        return try attempt(errand)
      }
    }
  }

  /// False if it has to wait longer.
  private func attempt(_ errand: SyncErrand) throws -> Bool {
    guard let plan = try plan() else { return true }
    let purpose: Purpose? =
      switch errand {
      case .push: plan.push
      case .check: plan.isCheckDue ? plan.push ?? .look : nil
      case .glance: plan.glance
      case .asked: .forced
      }
    guard let purpose else { return errand != .push || !plan.hasBacklog }
    _ = try round(purpose)
    return true
  }

  private func waitUntilPushIsDue() throws {
    var watcher: DirectoryWatcher?
    while FileSystem.exists(store.places.journal), let plan = try plan(), plan.hasBacklog, plan.push == nil {
      // The first look comes before there is a watch, so it is repeated.
      _ = watcher?.wait(until: Deadline(after: .milliseconds(min(plan.nextPush - plan.now, 5000))))
      watcher = watcher ?? store.watch()
    }
  }

  /// Nil while sync is off.
  private func plan() throws -> Plan? {
    guard let remote = try settings.load().activeRemote else { return nil }
    let state = SyncState(for: remote, in: store.places)
    return try store.read { snapshot in
      let published = state.bookmark.flatMap { $0.isValid(in: snapshot) ? $0.end : nil }
      return Plan(
        schedule: state.schedule(at: snapshot.now), now: snapshot.now,
        hasBacklog: published?.localCount != snapshot.position.localCount,
        needsImmediatePush: published.map { snapshot.hasChangeThatNeedsImmediatePush(after: $0.entryCount) } ?? true)
    }
  }

  /// A process without an ssh agent may wait for long, and must not keep the place of one that has it.
  private func queue(for errand: SyncErrand, with remote: String) throws -> FileLock {
    let name = errand == .push ? "queue" : errand.rawValue
    return try lock(named: SyncState.lacksAgent(for: remote) ? name + "-without-agent" : name)
  }

  /// Gives the background round a few seconds to number a new task. It returns early once `hasNumber` is true, or
  /// if the remote is known to be away.
  package func awaitNumber(until hasNumber: () -> Bool) {
    guard let remote = try? settings.load().activeRemote else { return }
    let watcher = store.watch()
    // The push may have to wait for the end of a break.
    var schedule = SyncSchedule(at: store.now())
    schedule.pushes = SyncState(for: remote, in: store.places).pushes
    let deadline = Deadline(
      after: Self.numberPatience + .milliseconds(max(0, schedule.nextPush(needsImmediatePush: true) - store.now())))
    while !deadline.hasPassed {
      if hasNumber() || hasFailedLately(remote) { return }
      _ = watcher.wait(until: deadline)
    }
    do { try File(stallPath, .replace).write(store.now().preciseText) } catch {
      // Without the mark, the next create merely waits again.
    }
  }

  /// Marks when a create last waited in vain, which a hanging remote shows long before its round fails.
  private var stallPath: String { store.places.sync + "/stalled" }

  func hasFailedLately(_ remote: String) -> Bool {
    let state = SyncState(for: remote, in: store.places)
    let stalled = (try? FileSystem.contents(of: stallPath)).flatMap {
      Timestamp(text: String(decoding: $0, as: UTF8.self))
    }
    if state.failures > 0, state.schedule(at: store.now()).isTurnedAway { return true }
    return [state.failures == 0 ? nil : state.finished, stalled].contains { moment in
      guard let moment, state.succeeded.map({ moment > $0 }) ?? true else { return false }
      return (0..<Self.quietSpell).contains(store.now() - moment)
    }
  }
}
