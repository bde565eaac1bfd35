import SystemKit
import TransitDomain
import TransitStore

/// One round of sync between the store and the remote.
///
/// A round pulls the remote's new changes, settles conflicts with the unpublished local ones, and pushes those along
/// with numbers for the waiting tasks. If another machine pushes first, it pulls and tries again.
///
/// A round can safely be interrupted at any point. The caller saves the new bookmark only after success, and every
/// other step can be repeated.
package struct SyncRound {
  private static let attempts: Int = 60

  private let store: Store
  private let remote: any Remote
  /// Where the last round ended. If it is nil, the whole journal has to be compared with the whole remote.
  private var bookmark: Bookmark?
  private var head: RemoteHead?
  /// The changes that the remote holds beyond the bookmark.
  private var seen: Set<UUID> = []
  package private(set) var summary: SyncSummary = SyncSummary()
  private(set) var hasPushed: Bool = false

  package init(store: Store, remote: any Remote, bookmark: Bookmark?) {
    self.store = store.with(didWrite: {})
    self.remote = remote
    self.bookmark = bookmark
  }

  /// Runs the round, and returns the bookmark for the next one.
  /// - Parameters:
  ///   - pushesFirst: Tries a push before looking at the remote, which saves a connection when nobody else has written.
  ///   - pushes: If false, local changes are left for a later round, unless there is no valid bookmark.
  ///   - proceed: Throws to stop the round before it contacts the remote again.
  ///   - proposal: Plans a write again on each attempt. It is saved locally only once the remote has accepted it.
  package mutating func run(
    pushesFirst: Bool, pushes: Bool = true, proposal: ((Transaction) throws -> Void)? = nil,
    proceed: () throws -> Void = {}
  ) throws -> Bookmark {
    if try bookmark.map({ try store.read($0.isValid) }) != true { bookmark = nil }
    head = bookmark?.head
    var reason = ""
    var rejectedOn: RemoteHead?
    var isRetrying = false
    for attempt in 0..<Self.attempts {
      try proceed()
      if try attempt > 0 || !pushesFirst || !pushes || !hasPlainWork() { try pull() }
      let isUnmoved = attempt > 0 && head == rejectedOn
      if isUnmoved {
        // The push was rejected although the remote has not moved. Try once more, in case another push was under way.
        guard !isRetrying else { throw SyncFailure.rejectsEveryPush(reason) }
        Deadline(after: .milliseconds(500)).sleep()
      }
      isRetrying = isUnmoved
      let (backlog, promotion) = try store.read { snapshot in
        (
          try self.backlog(in: snapshot),
          try DisplayIDAllocator.promotion(in: snapshot, counter: head?.counter ?? 0, at: store.now())
        )
      }
      let position = backlog.snapshot.position
      let proposed = try proposal.map(store.changes(plannedBy:)) ?? []
      let offers = promotion.changes + proposed
      if let head, backlog.ids.isEmpty, offers.isEmpty { return try bookmark(head, position, alsoPublished: 0..<0) }
      // A pull-only round can stop here if there are local changes, because a later push is scheduled for those.
      if let bookmark, !pushes, position.localCount != bookmark.end.localCount { return bookmark }
      func send(_ take: (Change) throws -> Void) throws {
        try backlog.forEachChange(take)
        try offers.forEach(take)
      }
      switch try remote.push(send, counter: promotion.counter, onto: head) {
      case .accepted(let head):
        summary.pushed = backlog.ids.count
        hasPushed = true
        return try bookmark(head, position, alsoPublished: keep(promotion.changes, and: proposed))
      case .overtaken(let said):
        reason = said
        rejectedOn = head
        if attempt > 0 { Deadline(after: .milliseconds(Int.random(in: 0...min(attempt * 30, 400)))).sleep() }
      }
    }
    throw SyncFailure(.failed, .tooManyRejections(count: Self.attempts, gitOutput: reason))
  }

  private func bookmark(_ head: RemoteHead, _ end: Snapshot.Position, alsoPublished: Range<Int>) throws -> Bookmark {
    Bookmark(head: head, end: end, alsoPublished: alsoPublished, landmark: try store.read(\.landmark))
  }

  /// Returns whether there are changes to push, and all of them can be pushed without pulling first.
  private func hasPlainWork() throws -> Bool {
    guard bookmark != nil else { return false }
    let backlog = try store.read(backlog)
    return !backlog.ids.isEmpty && backlog.isPlain
  }

  private mutating func pull() throws {
    let pull = try remote.pull(since: head)
    if pull.isComplete {
      bookmark = nil
      seen = []
    }
    head = pull.head
    var seen = seen
    var movesTasks = false
    func note(_ take: (Change) throws -> Void) throws {
      try pull.changes { change in
        seen.insert(change.id)
        movesTasks = movesTasks || change.taskID == nil || change.sets(.project) || change.sets(.deleted)
        try take(change)
      }
    }
    summary.pulled += try store.receive(note, size: pull.size)
    self.seen = seen
    try settleClashes()
    if movesTasks { try store.write { try $0.restoreProjectsWithTasks() } }
  }

  /// Settles conflicts between this machine's unpublished claims, replies and numbers and those on the remote.
  private func settleClashes() throws {
    // Most rounds have nothing to settle, so check with a read first, which does not block writers.
    let waiting = try store.read(backlog)
    guard !waiting.contestedTasks.isEmpty || !waiting.numberedTasks.isEmpty || !waiting.crossedDeletions.isEmpty else {
      return
    }
    try store.write { transaction in
      let backlog = try backlog(in: transaction.snapshot)
      try Rivals.settle(on: backlog.contestedTasks, unpublished: backlog.ids, in: transaction)
      try Rivals.overrule(backlog.crossedDeletions, in: transaction)
      guard !backlog.numberedTasks.isEmpty else { return }
      try DisplayIDAllocator.settleClashes(of: backlog.numberedTasks, unpublished: backlog.ids, in: transaction)
    }
  }

  private func backlog(in snapshot: Snapshot) throws -> Backlog {
    try Backlog(in: snapshot, after: bookmark, seen: seen)
  }

  /// Saves the numbers and the proposed changes that the remote accepted, and returns their sequence numbers in the
  /// journal.
  private mutating func keep(_ numbers: [Change], and proposed: [Change]) throws -> Range<Int> {
    let accepted = numbers + proposed
    guard !accepted.isEmpty else { return 0..<0 }
    let (first, renumbered) = try store.write { transaction in
      for change in accepted { transaction.stage(change, isPulled: true) }
      let tasks = try transaction.snapshot.histories(Set(numbers.compactMap(\.taskID)))
      let renumbered: [Renumbering] = try numbers.compactMap { change in
        guard let task = try change.taskID.flatMap({ try tasks[$0]?.record() }), let old = task.formerNumbers.last,
          let new = change.grantedNumber
        else { return nil }
        return Renumbering(old: old, new: new, name: task.summary.name)
      }
      return (transaction.snapshot.position.entryCount + 1, renumbered)
    }
    summary.numbered = numbers.count
    summary.renumbered = renumbered
    return first..<first + accepted.count
  }
}
