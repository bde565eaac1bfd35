import JSONKit
import SystemKit
import TransitDomain

/// The store at one moment. Later writes do not show in it.
package final class Snapshot {
  /// One entry and where it stands. A journal that still has it there has only grown since.
  package struct Landmark: Equatable, Sendable {
    let offset: Int
    let changeID: UUID

    init(offset: Int, changeID: UUID) {
      self.offset = offset
      self.changeID = changeID
    }

    package init?(json: JSON) {
      guard let offset = json["offset"].int, let id = json["change"].uuid else { return nil }
      self.init(offset: offset, changeID: id)
    }

    package var json: JSON { ["offset": .int(offset), "change": JSON(changeID)] }
  }

  /// The end of the journal.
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
  private let presence: AgentPresence
  private var loadedProjects: [UUID: Project]?

  init(journal: Journal, index: Index, presence: AgentPresence, now: Timestamp) {
    self.now = now
    self.presence = presence
    self.journal = journal
    self.index = index
  }

  package var position: Position {
    Position(
      journalID: journal.id, offset: index.head.journalSize, entryCount: index.head.entryCount,
      localCount: index.head.localCount)
  }

  /// The last entry, if there is any.
  package var landmark: Landmark? { index.head.last }

  /// False for a journal that was put back from an older copy, however much it has grown again.
  package func has(_ landmark: Landmark) -> Bool { (try? journal.change(at: landmark.offset))?.id == landmark.changeID }

  /// The highest display number that any task ever had.
  package var highestNumber: Int { index.head.highestNumber }
  /// The tasks that an earlier release would show wrongly until their values are restated.
  package var staleTasks: Set<UUID> { index.head.staleTasks }

  package var clock: Int { index.head.clock }

  package func hasEnded(session: String) -> Bool { SessionFiles.hasEnded(session, in: presence.places) }

  package func projects() throws -> [UUID: Project] {
    if let loadedProjects { return loadedProjects }
    let projects = try index.head.projectOffsets.keys.compactMap {
      Project(id: $0, changes: try changes(ofProject: $0))
    }.byID
    loadedProjects = projects
    return projects
  }

  /// Also of projects that are not whole yet.
  package var projectIDs: [UUID] { Array(index.head.projectOffsets.keys) }

  package func changes(ofProject id: UUID) throws -> [Change] {
    try (index.head.projectOffsets[id] ?? []).map(journal.change(at:))
  }

  package func histories(_ ids: Set<UUID>) throws -> [UUID: TaskHistory] { try index.rows(for: ids).mapValues(history) }

  package func histories(numbered numbers: Set<Int>) throws -> [TaskHistory] {
    try index.rows(numbered: numbers).map(history)
  }

  package func tasks(_ ids: Set<UUID>) throws -> [UUID: TaskRecord] {
    try histories(ids).compactMapValues { try $0.record() }
  }

  /// Visits tasks in no set order: at least those that are on the board or wait for a number, or else all.
  /// - Parameter clue: Lets it pass over tasks that cannot match.
  package func forEachTask(includingFinished: Bool, clue: SearchClue? = nil, _ body: (TaskSummary) throws -> Void)
    throws
  {
    func visit(_ line: BorrowedBytes) throws {
      guard clue?.mayOccur(inJSON: line.span) ?? true, var task = try index.summary(in: line) else { return }
      if task.work.liveClaim != nil { task.work.updateLiveClaim(presence.complete) }
      try body(task)
    }
    try index.forEachLiveLine(visit)
    if includingFinished { try index.forEachFinishedLine(visit) }
  }

  /// Visits all tasks in no set order, also those that are not whole yet.
  /// - Parameter since: Lets it pass over finished tasks that have not moved since then.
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

  /// The changes about things that only a later version knows.
  package func changesOfUnknownSubjects() throws -> [Change] {
    var changes: [Change] = []
    guard index.head.unknownCount > 0 else { return changes }
    try forEachEntry { if $0.change.subject == .unknown { changes.append($0.change) } }
    return changes
  }

  /// Whether someone may be waiting for a change that was made here after so many entries.
  package func hasChangeThatNeedsImmediatePush(after entryCount: Int) -> Bool {
    index.head.lastImmediatePush > entryCount
  }

  /// Visits the journal's entries in order, from an offset that a `Position` gave.
  package func forEachEntry(from offset: Int = 0, _ body: (JournalEntry) throws -> Void) throws {
    try journal.forEachEntry(in: offset..<index.head.journalSize) { entry, _ in try body(entry) }
  }

  /// Those of `changes` from elsewhere that the store does not hold, each once.
  package func unknown(among changes: [Change]) throws -> [Change] {
    for change in changes { try change.checkLeavesRoom() }
    let tasks = try histories(Set(changes.compactMap(\.taskID)))
    var known: Set<UUID> = []
    for (subject, own) in Dictionary(grouping: changes, by: \.subject) {
      switch subject {
      case .project(let id): known.formUnion(try self.changes(ofProject: id).map(\.id))
      case .unknown: known.formUnion(try changesOfUnknownSubjects().map(\.id))
      case .task(let id):
        // What comes after a task's last change cannot be among its changes.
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

  func history(of row: IndexRow) -> TaskHistory {
    TaskHistory(row, journal: journal, past: index.files?.past.file, presence: presence)
  }
}

extension Change {
  /// Numbers and clocks only go up, so one near the end of its range would leave the store no room to go on.
  func checkLeavesRoom() throws(TransitError) {
    guard grantedNumber ?? 0 > TaskField.numberRange.upperBound / 2 || clock > Change.clockRange.upperBound / 2 else {
      return
    }
    throw .badInput(.changeOutOfRange(id))
  }
}
