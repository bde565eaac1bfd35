import SystemKit
import TransitCore
import TransitServices
import TransitStore

/// A local number that was already taken on the remote, and its replacement.
package struct Renumbering: Equatable, Sendable {
  package let old: Int
  package let new: Int
  package let name: String

  package var text: String { "\(TaskSummary.label(for: old)) → \(TaskSummary.label(for: new))  \(name)" }
}

/// One round of the protocol: pull, merge, then push until the remote accepts.
///
/// It may be cut off at any point. The caller saves the new bookmark only after success, and all else can be repeated.
package struct SyncRound {
  package struct Summary: Equatable, Sendable {
    package internal(set) var pulled: Int = 0
    package internal(set) var pushed: Int = 0
    package internal(set) var numbered: Int = 0
    package internal(set) var renumbered: [Renumbering] = []

    package init() {}
  }

  private static let attempts: Int = 60

  private var store: Store
  private let remote: any Remote
  /// Nil once the whole journal has to be compared with the whole remote.
  private var bookmark: Bookmark?
  private var head: RemoteHead?
  /// The changes that the remote holds beyond the bookmark.
  private var seen: Set<UUID> = []
  package private(set) var summary: Summary = Summary()

  package init(store: Store, remote: any Remote, bookmark: Bookmark?) {
    self.store = store
    self.store.didWrite = {}
    self.remote = remote
    self.bookmark = bookmark
  }

  /// - Parameters:
  ///   - hopeful: Tries a push before looking at the remote, which saves a connection when nobody else has written.
  ///   - proceed: Throws to stop the round before it contacts the remote again.
  ///   - proposal: Plans a write anew on each head of the remote. It is saved here only once the remote has taken it.
  package mutating func run(
    hopeful: Bool, proposal: ((Transaction) throws -> Void)? = nil, proceed: () throws -> Void = {}
  ) throws -> Bookmark {
    if try bookmark.map({ try store.read($0.isValid) }) != true { bookmark = nil }
    head = bookmark?.head
    var reason = ""
    for attempt in 0..<Self.attempts {
      try proceed()
      if try attempt > 0 || !hopeful || !hasPlainWork() { try pull() }
      let (position, entries, promotion) = try store.read { snapshot in
        let promotion = try DisplayIDAllocator.promotion(in: snapshot, counter: head?.counter ?? 0, at: store.now())
        return (snapshot.position, try unpublished(in: snapshot), promotion)
      }
      let proposed = try proposal.map(changes(of:)) ?? []
      let changes = entries.map(\.change) + promotion.changes + proposed
      if let head, changes.isEmpty { return try bookmark(head, position, alsoPublished: 0..<0) }
      switch try remote.push(changes, counter: promotion.counter, onto: head) {
      case .accepted(let head):
        summary.pushed = entries.count
        return try bookmark(head, position, alsoPublished: keep(promotion.changes, and: proposed))
      case .overtaken(let said):
        reason = said
        if attempt > 0 { Deadline(after: .milliseconds(Int.random(in: 0...min(attempt * 30, 400)))).sleep() }
      }
    }
    throw SyncFailure(.failed, "The remote rejected \(Self.attempts) pushes in a row. Git said: \(reason)")
  }

  private func bookmark(_ head: RemoteHead, _ end: Snapshot.Position, alsoPublished: Range<Int>) throws -> Bookmark {
    Bookmark(head: head, end: end, alsoPublished: alsoPublished, landmark: try store.read(\.landmark))
  }

  private func changes(of proposal: (Transaction) throws -> Void) throws -> [Change] {
    try store.write { transaction in
      defer { transaction.discard() }
      try proposal(transaction)
      return transaction.changes
    }
  }

  /// Whether there is something to push, and none of it depends on what the remote holds now.
  private func hasPlainWork() throws -> Bool {
    guard bookmark != nil else { return false }
    let entries = try store.read(unpublished)
    return !entries.isEmpty && entries.allSatisfy { !$0.isPulled && !$0.change.touchesNumber }
  }

  private mutating func pull() throws {
    let pull = try remote.pull(since: head)
    if pull.isComplete {
      bookmark = nil
      seen = []
    }
    head = pull.head
    seen.formUnion(pull.changes.lazy.map(\.id))
    if !pull.changes.isEmpty {
      summary.pulled += try store.write { transaction in
        let new = try transaction.snapshot.unknown(among: pull.changes)
        for change in new { transaction.stage(change, isPulled: true) }
        return new.count
      }
    }
    try store.write { transaction in
      let own = try unpublished(in: transaction.snapshot).map(\.change)
      try RivalClaims.settle(among: own, in: transaction)
      let numbered = Set(own.filter(\.touchesNumber).compactMap(\.taskID))
      if !numbered.isEmpty {
        try DisplayIDAllocator.settleClashes(of: numbered, unpublished: Set(own.map(\.id)), in: transaction)
      }
    }
  }

  private func unpublished(in snapshot: Snapshot) throws -> [JournalEntry] {
    guard bookmark?.isValid(in: snapshot) != false else {
      throw SyncFailure(.failed, "The store was repaired during the sync. Sync again.")
    }
    var entries: [JournalEntry] = []
    try snapshot.forEachEntry(from: bookmark?.end.offset ?? 0) { entry in
      if !seen.contains(entry.change.id), bookmark?.alsoPublished.contains(entry.sequence) != true {
        entries.append(entry)
      }
    }
    return entries
  }

  /// Stores the numbers and the proposal that the remote accepted, and returns where they stand in the journal.
  private mutating func keep(_ numbers: [Change], and proposed: [Change]) throws -> Range<Int> {
    let accepted = numbers + proposed
    guard !accepted.isEmpty else { return 0..<0 }
    let (first, tasks) = try store.write { transaction in
      for change in accepted { transaction.stage(change, isPulled: true) }
      return (
        transaction.snapshot.position.entryCount + 1, try transaction.snapshot.tasks(Set(numbers.compactMap(\.taskID)))
      )
    }
    summary.numbered = numbers.count
    summary.renumbered = numbers.compactMap { change in
      guard let task = change.taskID.flatMap({ tasks[$0] }), let old = task.formerNumbers.last,
        let new = change.claimedNumber
      else { return nil }
      return Renumbering(old: old, new: new, name: task.summary.name)
    }
    return first..<first + accepted.count
  }
}
