import SystemKit
import TransitDomain

/// Reads and writes the tasks and projects in one data folder. Any number of processes can share it safely.
///
/// The source of truth is the journal, an append-only file of changes. `Index` is a cache of it, which the store
/// rebuilds whenever the two disagree. `read` provides a `Snapshot`, and `write` provides a `Transaction`.
///
/// The store keeps no state between calls: each call takes the folder's lock and sees everything that other processes
/// have saved. A closure passed to `read` or `write` runs again if the cache turns out to be stale, so it should have
/// no side effects.
package final class Store: Sendable {
  /// How long to wait for the lock. Without a limit, a process that hangs while holding it would block all others.
  package static let lockWaitLimit: Duration = .seconds(120)

  package let places: Places
  package let now: @Sendable () -> Timestamp
  /// Runs after a write that saved something, once the lock is released.
  package let didWrite: @Sendable () -> Void
  /// When this machine last heard from the remote, or nil if it has no remote.
  package let lastPull: @Sendable () -> Timestamp?
  /// What to do while another process holds the lock.
  package let whileWaiting: LockWait.Handler

  package init(
    places: Places, now: @escaping @Sendable () -> Timestamp = Timestamp.current,
    didWrite: @escaping @Sendable () -> Void = {}, lastPull: @escaping @Sendable () -> Timestamp? = { nil },
    whileWaiting: LockWait.Handler? = nil
  ) {
    self.places = places
    self.now = now
    self.didWrite = didWrite
    self.lastPull = lastPull
    self.whileWaiting = whileWaiting ?? { try $0.giveUpInTime() }
  }

  /// Returns a store on the same folder, with some of its behaviour replaced.
  package func with(
    didWrite: (@Sendable () -> Void)? = nil, lastPull: (@Sendable () -> Timestamp?)? = nil,
    whileWaiting: LockWait.Handler? = nil
  ) -> Store {
    Store(
      places: places, now: now, didWrite: didWrite ?? self.didWrite, lastPull: lastPull ?? self.lastPull,
      whileWaiting: whileWaiting ?? self.whileWaiting)
  }

  /// Runs `body` on a snapshot of the store. The lock is released before `body` runs, so a slow reader does not block
  /// writers.
  package func read<Value>(_ body: (Snapshot) throws -> Value) throws(TransitError) -> Value {
    do {
      let snapshot =
        try locked(.shared, cachedSnapshot)
        ?? locked(.exclusive) { try cachedSnapshot() ?? rebuiltSnapshot(forWriting: false) }
      do { return try body(snapshot) } catch StoreFault.staleCache {}
      return try body(locked(.exclusive) { try rebuiltSnapshot(forWriting: false) })
    } catch {
      throw TransitError(fromStore: error)
    }
  }

  /// Runs `body` and saves what it staged. It returns only once that is on disk.
  @discardableResult
  package func write<Value>(_ body: (Transaction) throws -> Value) throws(TransitError) -> Value {
    let (value, saved) = try locked(.exclusive) {
      try withSnapshot { snapshot in
        let transaction = Transaction(snapshot, now: now())
        let value = try body(transaction)
        if !transaction.entries.isEmpty { try commit(transaction) }
        return (value, !transaction.entries.isEmpty)
      }
    }
    if saved { didWrite() }
    return value
  }

  /// Runs `body` as a write would, and returns what it staged without saving anything.
  package func changes(plannedBy body: (Transaction) throws -> Void) throws(TransitError) -> [Change] {
    try write { transaction in
      defer { transaction.discard() }
      try body(transaction)
      return transaction.changes
    }
  }

  /// Starts watching for writes to the store, the settings, the sync state and what hooks record, and for sessions
  /// that end.
  package func watch() -> DirectoryWatcher {
    let folders = [places.data, places.configuration, places.sync, places.agents]
    // A folder that cannot be made cannot change either, and the next read or write reports why.
    for folder in [places.sessions, places.chores] { _ = try? FileSystem.makeDirectory(folder) }
    return DirectoryWatcher(
      folders.filter { (try? FileSystem.makeDirectory($0)) != nil }, keyFile: places.journal,
      locks: [places.sessions, places.agents, places.chores])
  }

  private var local: LocalFacts { LocalFacts(in: places, lastPull: lastPull, at: now()) }

  func locked<Value>(_ kind: FileLock.Kind, _ body: () throws -> Value) throws(TransitError) -> Value {
    do { return try FileLock.holding(kind, onFolder: places.data, whileWaiting: whileWaiting, body) } catch {
      throw TransitError(fromStore: error)
    }
  }

  func withSnapshot<Value>(_ body: (Snapshot) throws -> Value) throws -> Value {
    if let snapshot = try cachedSnapshot() {
      do { return try body(snapshot) } catch StoreFault.staleCache {}
    }
    return try body(rebuiltSnapshot(forWriting: true))
  }

  /// Returns a snapshot from the saved cache, or nil if any file has changed since the last writer saved it.
  /// Precondition: the caller holds the store's lock.
  func cachedSnapshot() throws -> Snapshot? {
    guard let file = try File.ifPresent(places.journal), let index = Index.saved(in: places.cache),
      try file.status().fingerprint == index.head.journalFingerprint, index.attachFiles()
    else { return nil }
    return Snapshot(journal: try Journal(file), index: index, local: local, now: now())
  }

  /// Verifies the whole journal, moves an incomplete last write out of it, and rebuilds the cache. Precondition: the
  /// caller holds the store's lock exclusively.
  func rebuiltSnapshot(forWriting: Bool) throws -> Snapshot {
    let known = Index.acknowledged(in: places.cache)
    if try File.ifPresent(places.journal) == nil {
      if let known, known.entryCount > 0 { throw StoreFault.missing(path: places.journal) }
      try Journal.create(at: places.journal)
    }
    let journal = try Journal(File(places.journal))
    let end = try journal.verify(acknowledged: known?.journalID == journal.id ? known?.size : nil)
    func build(saving: Bool) throws -> Snapshot {
      Snapshot(
        journal: journal, index: try .build(from: journal, upTo: end, in: places.cache, saving: saving, at: now()),
        local: local, now: now())
    }
    // If the disk is full or read-only, the index is built in memory so that reading still works.
    do { try journal.setAside(after: end, at: now()) } catch is SystemError where !forWriting {
      return try build(saving: false)
    }
    do { return try build(saving: true) } catch is SystemError { return try build(saving: false) }
  }

  private func commit(_ transaction: Transaction) throws {
    let journal = transaction.snapshot.journal
    let index = transaction.snapshot.index
    let written = try journal.append(at: index.head.journalSize, transaction.entries.forEach)
    do {
      index.head.journalSize = written.end
      try index.add(transaction, at: written.offsets)
      try index.save(for: journal, at: transaction.now)
    } catch {
      // The write is on disk, so it succeeded. The cache no longer matches the journal, and the next call rebuilds it.
    }
  }
}

extension LockWait {
  func giveUpInTime() throws {
    if length > Store.lockWaitLimit { try giveUp() }
  }

  package func giveUp() throws { throw StoreFault.busy(path: path, holder: holder) }
}
