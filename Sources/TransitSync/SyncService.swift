import SystemKit
import TransitCore
import TransitServices
import TransitStore

/// Sets sync up, runs rounds one at a time, and says how they went.
package struct SyncService: Sendable {
  let store: Store
  package let settings: SettingsFile

  package init(store: Store) {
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
      status.phase = failure.kind == .offline ? .offline : .error
      status.problem = failure.message
    } else {
      status.phase = bookmark == nil || status.waitingChanges > 0 ? .syncing : .synced
    }
    return status
  }

  /// Runs a round after any that is under way.
  /// - Parameter started: Called once it is this round's turn.
  @discardableResult
  package func syncNow(started: () -> Void = {}) throws(TransitError) -> SyncRound.Summary {
    _ = try activeRemote()
    return try takingTurns {
      started()
      return try round()
    }
  }

  /// Makes a write that counts only once the remote has it. Nil, with nothing saved, if the remote cannot be had.
  package func propose<Value>(_ plan: (Transaction) throws -> Value) throws(TransitError) -> Value? {
    guard let remote = try settings.load().activeRemote, !hasFailedLately(remote) else { return nil }
    var result: Result<Value, TransitError>?
    do throws(TransitError) {
      try takingTurns {
        // The round before may just have found the remote away.
        guard !hasFailedLately(remote) else { return }
        try withoutActuallyEscaping(plan) { plan in
          _ = try round { transaction in
            // A refusal is an answer, and no failure of the round.
            do { result = .success(try plan(transaction)) } catch let refusal as TransitError {
              transaction.discard()
              result = .failure(refusal)
            }
          }
        }
      }
    } catch {
      guard error.code == .syncError else { throw error }
      return nil
    }
    return try result?.get()
  }

  /// Checks that the remote can be read and written, then saves it, switches sync on and joins.
  package func setUp(_ url: String) throws(TransitError) -> SyncRound.Summary {
    let address = try RemoteAddress(url)
    return try takingTurns {
      try withRemote(address) { remote, _ in try remote.probe() }
      try settings.update {
        $0.remote = address.url
        $0.syncEnabled = true
      }
      return try round()
    }
  }

  package func setEnabled(_ isEnabled: Bool) throws(TransitError) {
    guard try settings.load().remote != nil else { throw .noRemote }
    try settings.update { $0.syncEnabled = isEnabled }
    if !isEnabled { try closeConnection() }
  }

  /// Goes back to working alone. Waiting tasks get local numbers.
  package func forgetRemote() throws(TransitError) {
    try takingTurns {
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
    try takingTurns {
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

  private func round(proposing proposal: ((Transaction) throws -> Void)? = nil) throws -> SyncRound.Summary {
    var state = SyncState(for: try activeRemote(), in: store.places)
    state.attempted = store.now()
    do {
      let (bookmark, summary) = try withRemote(RemoteAddress(state.remote)) { remote, isFresh in
        var round = SyncRound(store: store, remote: remote, bookmark: isFresh ? nil : state.bookmark)
        let bookmark = try round.run(hopeful: state.failure == nil && proposal == nil, proposal: proposal) {
          _ = try activeRemote()
        }
        if round.summary.pulled + round.summary.pushed > 0, Int.random(in: 0..<50) == 0 { try remote.tidy() }
        return (bookmark, round.summary)
      }
      state.bookmark = bookmark
      state.failure = nil
      state.failures = 0
      state.finished = store.now()
      state.succeeded = store.now()
      if !summary.renumbered.isEmpty { state.renumbered = summary.renumbered }
      try state.save(in: store.places)
      return summary
    } catch {
      state.failure = error as? SyncFailure ?? SyncFailure(.failed, TransitError(error).message)
      state.failures = state.failures + 1
      state.finished = store.now()
      try state.save(in: store.places)
      throw error
    }
  }

  /// Runs `body`, and again on a new private repository if the old one proves broken or of the wrong kind.
  private func withRemote<Value>(_ address: RemoteAddress, _ body: (GitRemote, _ isFresh: Bool) throws -> Value) throws
    -> Value
  {
    let directory = store.places.sync + "/repository.git"
    let remote = try GitRemote(address, directory: directory, through: SharedConnection(to: address, in: store.places))
    var faults: [Git.BrokenRepository] = []
    while true {
      do { return try body(remote, !faults.isEmpty) } catch let fault as Git.BrokenRepository {
        guard !faults.contains(where: { $0.hasWrongHash == fault.hasWrongHash }) else {
          throw SyncFailure(.failed, "Git failed in \(directory): \(fault.reason)")
        }
        faults.append(fault)
        try remote.git.startAgain(after: fault)
      }
    }
  }

  private func takingTurns<Value>(_ body: () throws -> Value) throws(TransitError) -> Value {
    do {
      let lock = try lock(named: "round")
      try lock.acquire(.exclusive, within: .seconds(600))
      defer { lock.release() }
      return try body()
    } catch {
      throw (error as? SyncFailure)?.error ?? TransitError(fromStore: error)
    }
  }
}
