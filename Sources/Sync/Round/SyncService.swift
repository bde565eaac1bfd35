import SystemKit
import TransitDomain
import TransitStore

/// The entry point to sync: it sets up the remote, runs rounds and reports their status.
///
/// `SyncRound` does the pulling and pushing. This type runs it under the sync lock and saves the result in `SyncState`.
package final class SyncService: Sendable {
  enum Purpose {
    /// A user or an agent is waiting for the round.
    case forced
    /// The round pushes changes that are not urgent.
    case routine
    /// The round only pulls.
    case look
  }

  let store: Store
  package let settings: SettingsFile

  /// Runs after a round that has pulled or pushed something.
  private let didRunRound: @Sendable () -> Void

  package init(store: Store, didRunRound: @escaping @Sendable () -> Void = {}) {
    self.didRunRound = didRunRound
    self.store = store
    settings = SettingsFile(of: store)
  }

  package func status() throws(TransitError) -> SyncStatus {
    var status = SyncStatus()
    let current = try settings.load()
    guard let remote = current.remote else { return status }
    let state = SyncState(for: remote, in: store.places)
    let (position, bookmark) = try store.read {
      ($0.position, state.bookmark?.isValid(in: $0) == true ? state.bookmark : nil)
    }
    status.remote = RemoteAddress.redacted(remote)
    status.waitingChanges = position.localCount - (bookmark?.end.localCount ?? 0)
    status.lastRound = state.finished
    status.lastSuccess = state.succeeded
    status.renumbered = state.renumbered
    if !current.syncEnabled {
      status.phase = .off
    } else if let failure = state.failure {
      status.phase = state.isOffline ? .offline : .error
      status.problem = failure.message
    } else if FileSystem.exists(store.places.sync), !FileSystem.isWritable(store.places.sync) {
      status.phase = .error
      status.problem = "Nothing can sync, since \(store.places.sync) cannot be written."
    } else {
      status.phase = bookmark == nil || status.waitingChanges > 0 ? .syncing : .synced
    }
    return status
  }

  /// When this machine last heard from the remote, to the minute. It is nil if no remote is set.
  package var lastPull: Timestamp? {
    // If the settings cannot be read, the call that needs them says so.
    guard let remote = try? settings.load().remote else { return nil }
    let succeeded = SyncState(for: remote, in: store.places).succeeded ?? .unknown
    return Timestamp(milliseconds: succeeded.milliseconds / 60_000 * 60_000)
  }

  /// Runs a round now, whatever the schedule says. If another round is under way, it waits for that one first.
  @discardableResult
  package func syncNow() throws(TransitError) -> SyncSummary {
    _ = try activeRemote()
    return try withSyncLock { try round(.forced) }
  }

  /// Runs `plan` and saves its changes once the remote has accepted them. Returns nil, unsaved, if sync is unavailable.
  /// It throws if the remote is in a newer format, because other machines then go on without this one.
  package func propose<Value>(_ plan: (Transaction) throws -> Value) throws(TransitError) -> Value? {
    guard let remote = try settings.load().activeRemote else { return nil }
    var state: SyncState { SyncState(for: remote, in: store.places) }
    func isWorthTrying() -> Bool {
      state.failure?.kind == .newer || !(hasFailedLately(remote) || state.schedule(at: store.now()).wasRefusedRecently)
    }
    guard isWorthTrying() else { return nil }
    let asked = store.now()
    var result: Result<Value, TransitError>?
    // If the plan throws, its error goes to the caller and does not count as a failure of the round.
    func run(_ transaction: Transaction) throws {
      do { result = .success(try plan(transaction)) } catch let refusal as TransitError {
        transaction.discard()
        result = .failure(refusal)
      }
    }
    do throws(TransitError) {
      try withSyncLock {
        // The round that held the lock before may just have failed to reach the remote.
        guard isWorthTrying() else { return }
        // If a whole round ran while this call waited, the store is up to date. Another is needed only to push.
        if hasPulled(remote, since: asked), try store.changes(plannedBy: run).isEmpty { return }
        try withoutActuallyEscaping(run) { _ = try round(.forced, proposing: $0) }
      }
    } catch {
      guard error.code == .syncError, state.failure?.kind != .newer else { throw error }
      return nil
    }
    return try result?.get()
  }

  private func hasPulled(_ remote: String, since moment: Timestamp) -> Bool {
    let state = SyncState(for: remote, in: store.places)
    guard let attempted = state.attempted, let succeeded = state.succeeded else { return false }
    return moment < attempted && attempted <= succeeded && succeeded <= store.now()
  }

  /// Checks that the remote can be read and written, saves it in the settings, switches sync on and runs a first round.
  package func setUp(_ url: String) throws(TransitError) -> SyncSummary {
    let address = try RemoteAddress(url)
    return try withSyncLock {
      try withRemote(address) { remote, _ in try remote.probe() }
      try settings.update {
        $0.remote = address.url
        $0.syncEnabled = true
      }
      return try round(.forced)
    }
  }

  package func setEnabled(_ isEnabled: Bool) throws(TransitError) {
    guard try settings.load().remote != nil else { throw .noRemote }
    try settings.update { $0.syncEnabled = isEnabled }
    if !isEnabled { try closeConnection() }
  }

  /// Removes the remote from the settings. Tasks that were waiting for a number get one from this machine.
  package func forgetRemote() throws(TransitError) {
    try withSyncLock {
      try closeConnection()
      try settings.update { $0.remote = nil }
      try SyncState.remove(in: store.places)
      try DisplayIDAllocator.numberWaitingTasks(in: store)
    }
  }

  /// How many of the journal's first entries the remote is known to hold.
  package var publishedEntryCount: Int {
    SyncState.lastRemote(in: store.places).flatMap { SyncState(for: $0, in: store.places).bookmark?.end.entryCount }
      ?? 0
  }

  /// Sets damaged settings aside, and keeps the remote that the last round used. Returns where the old file went.
  package func repairSettings() throws -> String? {
    guard let copy = try settings.setAsideIfDamaged(at: store.now()) else { return nil }
    try settings.update { $0.remote = SyncState.lastRemote(in: store.places) }
    return copy
  }

  /// Reads the whole remote and changes nothing. Returns how many changes it holds.
  package func inspect() throws(TransitError) -> Int {
    try withSyncLock {
      try withRemote(RemoteAddress(activeRemote())) { remote, _ in
        var count = 0
        try remote.pull(since: nil).changes { _ in count += 1 }
        return count
      }
    }
  }

  func lock(named name: String) throws -> FileLock {
    try FileSystem.makeDirectory(store.places.sync)
    return FileLock(on: try File("\(store.places.sync)/\(name).lock", .update))
  }

  private func closeConnection() throws(TransitError) {
    guard let remote = try settings.load().remote, let address = try? RemoteAddress(remote) else { return }
    SharedConnection(to: address, in: store.places)?.close()
  }

  private func activeRemote() throws(TransitError) -> String {
    let current = try settings.load()
    guard let remote = current.remote else { throw .noRemote }
    guard current.syncEnabled else { throw .syncIsOff }
    return remote
  }

  /// Runs one round and saves its result in the sync state. Precondition: the caller holds the sync lock.
  func round(_ purpose: Purpose, proposing proposal: ((Transaction) throws -> Void)? = nil) throws -> SyncSummary {
    var state = SyncState(for: try activeRemote(), in: store.places)
    let start = store.now()
    state.attempted = start
    do {
      let (bookmark, round) = try withRemote(RemoteAddress(state.remote)) { remote, isFresh in
        var round = SyncRound(store: store, remote: remote, bookmark: isFresh ? nil : state.bookmark)
        let bookmark = try round.run(
          pushesFirst: state.failure == nil && proposal == nil, pushes: purpose != .look, proposal: proposal
        ) {
          _ = try activeRemote()
        }
        if round.summary.pulled + round.summary.pushed > 0, Int.random(in: 0..<50) == 0 { try remote.tidy() }
        return (bookmark, round)
      }
      state.bookmark = bookmark
      state.noteSuccess(at: store.now())
      if round.hasPushed { state.pushes.note(from: start, to: store.now(), isRoutine: purpose == .routine) }
      if !round.summary.renumbered.isEmpty { state.renumbered = round.summary.renumbered }
      try state.save(in: store.places)
      if round.hasPushed || round.summary.pulled > 0 { didRunRound() }
      return round.summary
    } catch {
      let failure = state.note(error, at: store.now())
      try state.save(in: store.places)
      throw failure
    }
  }

  /// Runs `body` with the remote. If the local sync repository proves unusable, it is recreated and `body` runs again.
  private func withRemote<Value>(_ address: RemoteAddress, _ body: (GitRemote, _ isFresh: Bool) throws -> Value) throws
    -> Value
  {
    let directory = store.places.sync + "/repository.git"
    let remote = try GitRemote(address, directory: directory, through: SharedConnection(to: address, in: store.places))
    var faults: [SyncRepository.BrokenRepository] = []
    while true {
      do { return try body(remote, !faults.isEmpty) } catch let fault as SyncRepository.BrokenRepository {
        guard !faults.contains(where: { $0.hasWrongHash == fault.hasWrongHash }) else {
          throw SyncFailure(.failed, .repositoryBroken(path: directory, reason: fault.reason))
        }
        faults.append(fault)
        try remote.repository.recreate(after: fault)
      }
    }
  }

  /// Runs `body` under the sync lock. Ctrl-Z is delayed meanwhile, because a suspended holder would block all sync.
  func withSyncLock<Value>(_ body: () throws -> Value) throws(TransitError) -> Value {
    do {
      try FileSystem.makeDirectory(store.places.sync)
      // The folder is created only once, so it is not recreated if it is moved away during the wait.
      let path = store.places.sync + "/round.lock"
      return try FileLock.holding(
        .exclusive, on: { FileLock(on: try File(path, .update)) }, whileWaiting: giveUpOnStuckRound, body)
    } catch {
      throw (error as? SyncFailure)?.error ?? TransitError(fromStore: error)
    }
  }

  private func giveUpOnStuckRound(_ wait: LockWait) throws {
    let isStuck = wait.length > .seconds(600) || (wait.hasJustPassed(multipleOf: .seconds(2)) && wait.holderIsStopped)
    guard isStuck else { return }
    let failure = SyncFailure(.failed, .lockHeld(holder: wait.holder))
    try record(failure)
    throw failure
  }

  /// Saves a failure that kept a round from starting.
  func record(_ error: any Error) throws {
    guard let remote = try settings.load().activeRemote else { return }
    var state = SyncState(for: remote, in: store.places)
    state.note(error, at: store.now())
    try state.save(in: store.places)
  }
}
