import TransitDomain
import TransitStore

/// The journal entries that still have to be pushed. It keeps only their ids, since they may be the whole store.
struct Backlog {
  private(set) var ids: Set<UUID> = []
  /// The tasks whose display numbers these entries grant or release.
  private(set) var numberedTasks: Set<UUID> = []
  /// The tasks for which these entries hold a claim or a reply, which may conflict with another machine's.
  private(set) var contestedTasks: Set<UUID> = []
  /// For each task that was deleted on one machine and worked on by another before either knew, the deletion.
  private(set) var crossedDeletions: [UUID: UUID] = [:]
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
    var deletions: [UUID: UUID] = [:]
    var workedOn: Set<UUID> = []
    try snapshot.forEachEntry(from: start) { entry in
      let change = entry.change
      guard !seen.contains(change.id), bookmark?.alsoPublished.contains(entry.sequence) != true else {
        guard entry.isPulled, let task = change.taskID else { return }
        if change.isDeletion, workedOn.contains(task) { crossedDeletions[task] = change.id }
        if change.isWork, let deletion = deletions[task] { crossedDeletions[task] = deletion }
        return
      }
      ids.insert(change.id)
      if entry.isPulled || change.touchesNumber { isPlain = false }
      guard let task = change.taskID else { return }
      if !entry.isPulled, change.isDeletion { deletions[task] = change.id }
      if !entry.isPulled, change.isWork { workedOn.insert(task) }
      if change.touchesNumber { numberedTasks.insert(task) }
      if change.workEvent?.isClaim == true || change.repliesTo != nil { contestedTasks.insert(task) }
    }
  }

  func forEachChange(_ take: (Change) throws -> Void) throws {
    guard !ids.isEmpty else { return }
    try snapshot.forEachEntry(from: start) { if ids.contains($0.change.id) { try take($0.change) } }
  }
}

extension Change {
  /// Whether someone has taken up a task, handed it over or written on it, which they would not want to vanish unannounced.
  fileprivate var isWork: Bool {
    author.role != .transit && !isDeletion && !createsTask
      && (workEvent?.isClaim == true || newStatus?.isHandoff == true || comment != nil)
  }
}
