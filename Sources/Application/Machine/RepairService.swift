import TransitDomain
import TransitStore
import TransitSync

/// Checks the files and the remote for damage, and repairs the files.
package struct RepairService: Sendable {
  package struct Outcome: Sendable {
    /// The path of the copy that was kept of the damaged journal.
    package let copy: String?
    package let savedChanges: Int
    /// What could not be read, and what was put in its place.
    package let notes: [String]
  }

  let store: Store
  let sync: SyncService

  /// Reads every byte of the journal, and returns how many changes it holds.
  package func verifyStore() throws(TransitError) -> Int { try store.verify() }

  /// Reads the whole remote, and returns how many changes it holds.
  package func verifyRemote() throws(TransitError) -> Int { try sync.inspect() }

  package func gitVersion() throws(TransitError) -> String {
    do { return try SyncRepository.gitVersion() } catch { throw error.error }
  }

  /// Repairs the store, or returns nil if it is not damaged.
  ///
  /// A task that lost its number gets a new one. If there is a remote, that happens in the next sync.
  package func repairStore() throws(TransitError) -> Outcome? {
    guard let repair = try store.repair(published: sync.publishedEntryCount) else { return nil }
    // If the settings are damaged too, they may have named a remote, so the tasks wait for their numbers.
    if (try? DisplayIDAllocator(settings: sync.settings).usesSharedCounter()) == false {
      try DisplayIDAllocator.numberWaitingTasks(in: store)
    }
    return Outcome(copy: repair.copy, savedChanges: repair.savedChanges, notes: repair.notes)
  }

  /// Resets damaged settings, except for the remote. Returns where the old file went, or nil if it was not damaged.
  package func repairSettings() throws -> String? { try sync.repairSettings() }
}
