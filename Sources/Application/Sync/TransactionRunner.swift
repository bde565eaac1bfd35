import TransitDomain
import TransitStore
import TransitSync

/// Runs the transactions of the services, on this machine alone or on the remote first.
struct TransactionRunner: Sendable {
  let store: Store
  let sync: SyncService

  /// Saves a write that must not conflict with one from another machine, such as a claim.
  ///
  /// It pulls, plans the write on what the remote holds, and pushes. If the remote cannot be reached, it saves the
  /// write here, and sync settles any clash later.
  /// - Returns: The plan's value, and whether it is certain that no other machine came first.
  func writeRemoteFirst<Value>(_ plan: (Transaction) throws -> Value) throws(TransitError) -> (
    value: Value, isConfirmed: Bool
  ) {
    if let value = try sync.propose(plan) { return (value, true) }
    let isAlone = try sync.settings.load().remote == nil
    return (try store.write(plan), isAlone)
  }

  /// Fetches the remote's changes, if there is a remote and it can be reached.
  /// - Returns: Whether this machine now has all that the others have pushed.
  @discardableResult
  func pullIfPossible() throws(TransitError) -> Bool {
    if try sync.propose({ _ in }) != nil { return true }
    return try sync.settings.load().remote == nil
  }

  func write<Value>(_ options: WriteOptions, _ plan: (Transaction) throws -> Value) throws(TransitError) -> Value {
    func run(_ transaction: Transaction) throws -> Value {
      defer { if options.isDryRun { transaction.discard() } }
      return try plan(transaction)
    }
    return try options.checksRemote ? writeRemoteFirst(run).value : store.write(run)
  }
}

/// How a write to tasks is carried out.
package struct WriteOptions: Sendable {
  /// Whether to return what would happen, and save nothing.
  let isDryRun: Bool
  /// Whether to check the write against the remote first, which waits for the network.
  let checksRemote: Bool

  package init(isDryRun: Bool = false, checksRemote: Bool = false) {
    self.isDryRun = isDryRun
    self.checksRemote = checksRemote
  }
}
