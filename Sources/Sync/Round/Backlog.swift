import TransitDomain
import TransitStore

/// The journal entries that still have to be pushed. It keeps only their ids, since they may be the whole store.
struct Backlog {
  private(set) var ids: Set<UUID> = []
  /// The tasks whose display numbers these entries grant or release.
  private(set) var numberedTasks: Set<UUID> = []
  /// The tasks for which these entries hold a claim or a reply, which may conflict with another machine's.
  private(set) var contestedTasks: Set<UUID> = []
  /// Whether the entries can be pushed without pulling first, because none depends on what the remote holds now.
  private(set) var isPlain: Bool = true
  let snapshot: Snapshot
  private let start: Int

  /// - Parameter seen: The changes that the remote holds beyond the bookmark.
  init(in snapshot: Snapshot, after bookmark: Bookmark?, seen: Set<UUID>) throws {
    guard bookmark?.isValid(in: snapshot) != false else {
      throw TransitError.syncFailed(.storeRepaired)
    }
    self.snapshot = snapshot
    start = bookmark?.end.offset ?? 0
    try snapshot.forEachEntry(from: start) { entry in
      let change = entry.change
      guard !seen.contains(change.id), bookmark?.alsoPublished.contains(entry.sequence) != true else { return }
      ids.insert(change.id)
      if entry.isPulled || change.touchesNumber { isPlain = false }
      guard let task = change.taskID else { return }
      if change.touchesNumber { numberedTasks.insert(task) }
      if change.workEvent?.isClaim == true || change.repliesTo != nil { contestedTasks.insert(task) }
    }
  }

  func forEachChange(_ take: (Change) throws -> Void) throws {
    guard !ids.isEmpty else { return }
    try snapshot.forEachEntry(from: start) { if ids.contains($0.change.id) { try take($0.change) } }
  }
}
