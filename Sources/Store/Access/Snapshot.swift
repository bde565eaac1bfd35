import JSONKit
import SystemKit
import TransitDomain

/// A read-only view of the store at one moment. Later writes do not show in it.
///
/// It pairs the journal, which holds every change, with the `Index`, which holds each task's current state. Lists are
/// read from the index, and a task's changes are read from the journal only on request. `Store.read` and
/// `Transaction.snapshot` provide one.
package final class Snapshot {
  /// The id and byte offset of one journal entry. If a journal still has that entry at that offset, it has only been
  /// appended to since.
  package struct Landmark: Equatable, Sendable {
    let offset: Int
    let changeID: UUID

  }

  /// Where the journal ended when a snapshot was taken.
  package struct Position: Equatable, Sendable {
    package let journalID: UUID
    package let offset: Int
    package let entryCount: Int
    /// How many of the entries were made on this machine.
    package let localCount: Int

    package init(journalID: UUID, offset: Int, entryCount: Int, localCount: Int) {
      self.journalID = journalID
      self.offset = offset
      self.entryCount = entryCount
      self.localCount = localCount
    }
  }

  package let now: Timestamp
  let journal: Journal
  let index: Index
  private let local: LocalFacts
  private var loadedProjects: [UUID: Project]?

  init(journal: Journal, index: Index, local: LocalFacts, now: Timestamp) {
    self.now = now
    self.local = local
    self.journal = journal
    self.index = index
  }

  package var position: Position {
    Position(
      journalID: journal.id, offset: index.head.journalSize, entryCount: index.head.entryCount,
      localCount: index.head.localCount)
  }

  /// The landmark of the last entry, or nil if the journal is empty.
  package var landmark: Landmark? { index.head.last }

  /// Returns whether the journal still has the landmark's entry at its offset. This detects a journal that was restored
  /// from an older copy, even if it has grown again since.
  package func has(_ landmark: Landmark) -> Bool { (try? journal.change(at: landmark.offset))?.id == landmark.changeID }

  /// The highest display number that any task ever had.
  package var highestNumber: Int { index.head.highestNumber }

  package var pullRequests: PullRequestFile { local.pullRequests }
  package var findings: MergeFindings { local.findings }

  /// The tasks that this machine is checking or merging.
  package var chores: [UUID: Chore] { local.chores }

  /// If this process belongs to a started agent, its task and the number that its prompt gave that task.
  package var startedTask: (id: UUID, number: Int)? {
    let agent = Environment["TRANSIT_CLAIM"].flatMap(AgentFiles(in: local.places).agent)
    return agent.flatMap { agent in agent.run?.number.map { (agent.task, $0) } }
  }

  package var clock: Int { index.head.clock }

  package func projects() throws -> [UUID: Project] { try projectsWithDeleted().filter { !$0.value.isDeleted } }

  package func projectsWithDeleted() throws -> [UUID: Project] {
    if let loadedProjects { return loadedProjects }
    let projects = try index.head.projectOffsets.keys.compactMap {
      Project(id: $0, changes: try changes(ofProject: $0))
    }.byID
    loadedProjects = projects
    return projects
  }

  /// The ids of all projects, including those whose first change has not arrived yet.
  package var projectIDs: [UUID] { Array(index.head.projectOffsets.keys) }

  package func changes(ofProject id: UUID) throws -> [Change] {
    try (index.head.projectOffsets[id] ?? []).map(journal.change(at:))
  }

  package func histories(_ ids: Set<UUID>) throws -> [UUID: TaskHistory] {
    Dictionary(uniqueKeysWithValues: try histories(of: Array(index.rows(for: ids).values)).map { ($0.id, $0) })
  }

  package func histories(numbered numbers: Set<Int>) throws -> [TaskHistory] {
    try histories(of: index.rows(numbered: numbers))
  }

  package func tasks(_ ids: Set<UUID>) throws -> [UUID: TaskRecord] {
    try histories(ids).compactMapValues { try $0.record() }
  }

  /// Calls `body` with task summaries, in no particular order. Without `includingFinished`, it visits at least the
  /// tasks that are on the board or wait for a number, which may include some finished ones.
  /// - Parameter since: Allows skipping the tasks that had ended before then.
  /// - Parameter clue: Skips tasks that cannot match a search, without parsing them.
  package func forEachTask(
    includingFinished: Bool, since: Timestamp? = nil, includingDeleted: Bool = false, withDescriptions: Bool = true,
    clue: SearchClue? = nil,
    _ body: (TaskSummary) throws -> Void
  )
    throws
  {
    // A task with links waits until the tasks that it comes after have been read too.
    var linked: [TaskSummary] = []
    func visit(_ line: BorrowedBytes) throws -> TaskSummary? {
      guard clue?.mayOccur(inJSON: line.span) ?? true,
        var task = try index.summary(in: line, withDescription: withDescriptions)
      else { return nil }
      guard includingDeleted || !task.isDeleted else { return task }
      local.complete(&task)
      if task.hasLinks { linked.append(task) } else { try body(task) }
      return task
    }
    var live: [TaskSummary] = []
    try index.forEachLiveLine(where: { line in since.map { RowKey.isCurrent(line, since: $0) } ?? true }) {
      if let task = try visit($0) { live.append(task) }
    }
    try complete(linked, among: clue == nil ? live : nil, body)
    guard includingFinished else {
      // A task that was merged long ago needs the user again if its merge has been taken out.
      let found = try histories(Set(findings.all.keys)).values.compactMap(\.summary)
      return try found.filter { $0.isUnmerged && live.position(of: $0.id) == nil }.forEach(body)
    }
    linked = []
    live = []
    try index.forEachFinishedLine(since: since) { line in
      _ = try visit(line)
      guard linked.count >= 5000 else { return }
      try complete(linked, among: nil, body)
      linked = []
    }
    try complete(linked, among: nil, body)
  }

  /// Calls `body` with every task's history, in no particular order. This includes tasks whose first change has not
  /// arrived yet.
  /// - Parameter since: Allows skipping finished tasks whose status has not changed since then.
  package func forEachHistory(since: Timestamp? = nil, _ body: (TaskHistory) throws -> Void) throws {
    func visit(_ line: BorrowedBytes) throws { try body(history(of: index.decode(line))) }
    try index.forEachLiveLine(visit)
    try index.forEachFinishedLine(since: since, visit)
  }

  /// The tasks without a number, in the order that they were created, each with its highest clock.
  package func waitingTasks() throws -> [(id: UUID, clock: Int)] {
    var rows: [(id: UUID, clock: Int, created: Timestamp, offset: Int)] = []
    try index.forEachLiveLine(where: { RowKey.number(in: $0) == 0 }) { line in
      let row = try index.decode(line)
      if let state = row.state { rows.append((row.id, state.clock, state.summary.created, row.changes.start)) }
    }
    return rows.sorted { ($0.created, $0.offset) < ($1.created, $1.offset) }.map { ($0.id, $0.clock) }
  }

  /// Returns the changes that are about neither a task nor a project. Only a later version writes these.
  package func changesOfUnknownSubjects() throws -> [Change] {
    var changes: [Change] = []
    guard index.head.unknownCount > 0 else { return changes }
    try forEachEntry { if $0.change.subject == .unknown { changes.append($0.change) } }
    return changes
  }

  /// Returns whether a local change after the first `entryCount` entries should be pushed at once, because someone on
  /// another machine may be waiting for it.
  package func hasChangeThatNeedsImmediatePush(after entryCount: Int) -> Bool {
    index.head.lastImmediatePush > entryCount
  }

  /// Visits the journal's entries in order, from an offset that a `Position` gave.
  package func forEachEntry(from offset: Int = 0, _ body: (JournalEntry) throws -> Void) throws {
    try journal.forEachEntry(in: offset..<index.head.journalSize) { entry, _ in try body(entry) }
  }

  /// Returns the changes that the store does not hold yet, without duplicates. Throws if a change has a number or a
  /// clock that is too high.
  package func unknown(among changes: [Change]) throws -> [Change] {
    for change in changes { try change.checkLeavesRoom() }
    let tasks = try histories(Set(changes.compactMap(\.taskID)))
    var known: Set<UUID> = []
    for (subject, own) in Dictionary(grouping: changes, by: \.subject) {
      switch subject {
      case .project(let id): known.formUnion(try self.changes(ofProject: id).map(\.id))
      case .unknown: known.formUnion(try changesOfUnknownSubjects().map(\.id))
      case .task(let id):
        // Changes with a higher clock than the task's latest must be new, so its history need not be read.
        guard let task = tasks[id], case let latest = try task.clock(), own.contains(where: { $0.clock <= latest })
        else { continue }
        known.formUnion(try task.changes().map(\.id))
      }
    }
    return changes.filter { known.insert($0.id).inserted }
  }

  /// The highest clock of a subject's changes.
  func clock(of subject: Change.Subject) throws -> Int {
    switch subject {
    case .task(let id): try histories([id])[id]?.clock() ?? 0
    case .project(let id): try changes(ofProject: id).map(\.clock).max() ?? 0
    case .unknown: clock
    }
  }

  private func histories(of rows: [IndexRow]) throws -> [TaskHistory] {
    let found = try prerequisites(of: rows.compactMap(\.state?.summary))
    return rows.map { row in
      var history = history(of: row)
      history.prerequisites = found[row.id]
      return history
    }
  }

  func history(of row: IndexRow) -> TaskHistory {
    TaskHistory(row, journal: journal, past: index.files?.past.file, local: local)
  }
}

extension Change {
  /// Throws if the change's number or clock is in the upper half of its range. Both only go up, so such a value could
  /// leave no room for later changes.
  func checkLeavesRoom() throws(TransitError) {
    guard grantedNumber ?? 0 > TaskField.numberRange.upperBound / 2 || clock > Change.clockRange.upperBound / 2 else {
      return
    }
    throw .badInput(.changeOutOfRange(id))
  }
}

extension Snapshot.Landmark: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    offset = try stored("offset", \.offset)
    changeID = try stored("change", \.changeID)
  }
}
