import TransitDomain
import TransitStore

/// Imports and exports tasks and projects.
package struct TransferService: Sendable {
  package struct Outcome: Sendable {
    static let firstCount: Int = 5

    package internal(set) var added: Int = 0
    package internal(set) var alreadyThere: Int = 0
    /// How many of the existing tasks gained changes from the export.
    package internal(set) var completed: Int = 0
    /// How many restored tasks lost their number because it was already taken here.
    package internal(set) var renumbered: Int = 0
    /// How many links between tasks were added.
    package internal(set) var linked: Int = 0
    /// The links that were skipped because each would close a cycle, by the names of their tasks.
    package internal(set) var cycles: [(later: String, earlier: String)] = []
    package internal(set) var newProjects: [String] = []
    /// The first few tasks that were added from another tool, for a preview.
    package internal(set) var first: [(task: TaskSummary, project: Project)] = []
  }

  package struct Undone: Sendable {
    package internal(set) var deleted: Int = 0
    /// The tasks that stay, because they have been changed since the import.
    package internal(set) var changed: [TaskSummary] = []
    package internal(set) var deletedProjects: [String] = []
  }

  private let store: Store
  private let numbers: DisplayIDAllocator

  init(store: Store, numbers: DisplayIDAllocator) {
    self.store = store
    self.numbers = numbers
  }

  package func contents() throws(TransitError) -> StoreContents { try store.read(StoreContents.init) }

  /// Deletes, in one transaction, what importing the batch has added.
  package func undo(_ batch: ImportBatch, dryRun: Bool, by actor: Actor) throws(TransitError) -> Undone {
    try actor.checkIsNoAgent(to: "delete")
    guard batch.restored.isEmpty else { throw .importFailed(.cannotUndoExport) }
    return try store.write { transaction in
      defer { if dryRun { transaction.discard() } }
      return try ImportRun(transaction, author: actor.author, assignsNumbers: false).undo(batch)
    }
  }

  /// Adds, in one transaction, what the store does not hold yet.
  /// - Parameter progress: Called with the number of tasks that have been processed so far.
  @discardableResult
  package func add(
    _ batch: ImportBatch, dryRun: Bool = false, by actor: Actor, progress: (Int) -> Void = { _ in }
  ) throws(TransitError) -> Outcome {
    try store.write { transaction in
      var run = try ImportRun(transaction, author: actor.author, assignsNumbers: !numbers.usesSharedCounter())
      try run.restore(batch)
      try run.addTasks(of: batch, progress: progress)
      if dryRun { transaction.discard() }
      return run.outcome
    }
  }
}
