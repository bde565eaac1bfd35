import SystemKit
import TransitDomain

/// A reference to some changes in the journal, which are loaded only when `read` is called.
package struct StoredChanges: Sendable {
  let offsets: ChangeOffsets
  let journal: Journal
  let past: File?

  /// Reads the `limit` changes that were stored last, and returns them in no particular order.
  package func read(limit: Int = .max) throws -> [Change] { try offsets.latest(limit, in: journal, past: past) }
}

/// A task's current state, with access to its changes, which are read from the journal only on request. It stays usable
/// after the snapshot that it came from is gone.
package struct TaskHistory: Sendable {
  package let id: UUID
  /// The task's changes that are already in the journal.
  package let stored: StoredChanges
  private let storedConversation: StoredChanges
  private let storedRemarks: StoredChanges
  private let local: LocalFacts
  /// Changes that the journal does not hold yet.
  private var added: [Change] = []
  /// Nil for a task without links, and for one from `Snapshot.forEachHistory`.
  package var prerequisites: Prerequisites?
  /// Nil while the change that created the task has not arrived.
  private(set) var state: TaskState?

  init(_ row: IndexRow, journal: Journal, past: File?, local: LocalFacts) {
    id = row.id
    stored = StoredChanges(offsets: row.changes, journal: journal, past: past)
    storedConversation = StoredChanges(offsets: row.conversation, journal: journal, past: past)
    storedRemarks = StoredChanges(offsets: row.remarks, journal: journal, past: past)
    self.local = local
    state = row.state
  }

  package var summary: TaskSummary? {
    guard var summary = state?.summary else { return nil }
    if let prerequisites { summary.prerequisites = prerequisites }
    local.complete(&summary)
    return summary
  }

  /// Reads all the task's changes, in merge order.
  package func changes() throws -> [Change] { try (stored.read() + added).inMergeOrder }

  package func conversation() throws -> [Change] { try storedConversation.read() + added.filter(\.isConversation) }

  /// Reads the conversation as an agent on this machine is told it, with the output of each check that has sent work back.
  package func conversationWithOutput() throws -> [Change] {
    try conversation().map(CommandOutputs(in: local.places).adding)
  }

  /// Reads the changes that hold a comment or an agent's last activity, in merge order.
  /// - Parameter limit: How many of the latest to read.
  package func remarks(limit: Int = .max) throws -> [Change] {
    try (storedRemarks.read(limit: limit) + added.filter(\.isRemark)).inMergeOrder.withCommentsEdited
  }

  package func record() throws -> TaskRecord? {
    var record = TaskRecord(id: id, changes: try stored.read() + added)
    record?.updateSummary(local.complete)
    if let prerequisites { record?.set(prerequisites) }
    return record
  }

  /// Returns the history with unsaved changes applied. The stored changes are read only if `TaskState.following` cannot
  /// apply the new ones.
  package func adding(_ changes: [Change]) throws -> TaskHistory {
    var history = self
    history.added += changes
    history.state = changes.inMergeOrder.reduce(state) { $0?.following($1) }
    if history.state == nil { history.state = TaskRecord(id: id, changes: try history.changes())?.state }
    return history
  }

  /// The highest clock of its changes.
  package func clock() throws -> Int { try state?.clock ?? changes().last?.clock ?? 0 }

}
