import JSONKit
import TransitCore

/// The store at one moment. It is valid only inside the `read` or `write` that made it.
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
  private let places: Places
  private var loadedProjects: [UUID: Project]?

  init(journal: Journal, index: Index, places: Places, now: Timestamp) {
    self.now = now
    self.places = places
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
  package var clock: Int { index.head.clock }

  package func hasEnded(session: String) -> Bool { Session.hasEnded(session, in: places) }

  package func projects() throws -> [UUID: Project] {
    if let loadedProjects { return loadedProjects }
    let projects = try index.head.projectOffsets.keys.compactMap {
      Project(id: $0, changes: try changes(ofProject: $0))
    }.byID
    loadedProjects = projects
    return projects
  }

  package func changes(ofProject id: UUID) throws -> [Change] {
    try (index.head.projectOffsets[id] ?? []).map(journal.change(at:))
  }

  package func task(_ id: UUID) throws -> TaskRecord? { try tasks([id])[id] }

  package func tasks(_ ids: Set<UUID>) throws -> [UUID: TaskRecord] {
    try index.rows(for: ids).compactMapValues(record)
  }

  package func tasks(numbered numbers: Set<Int>) throws -> [TaskRecord] {
    try index.rows(numbered: numbers).compactMap(record)
  }

  /// Visits tasks in no set order: at least those that are on the board or wait for a number, or else all.
  package func forEachTask(includingFinished: Bool, _ body: (TaskSummary) throws -> Void) throws {
    try index.forEachRow(includingFinished: includingFinished) { row in
      guard var task = row.summary else { return }
      task.work.noteEnded(hasEnded)
      try body(task)
    }
  }

  /// Visits the whole record of each task that `isWanted` picks.
  package func forEachRecord(where isWanted: (TaskSummary) -> Bool, _ body: (TaskRecord) throws -> Void) throws {
    try index.forEachRow(includingFinished: true) { row in
      var task = row.summary
      task?.work.noteEnded(hasEnded)
      if let task, isWanted(task), let record = try record(row) { try body(record) }
    }
  }

  /// The tasks without a number, in the order that they were created.
  package func waitingTasks() throws -> [TaskSummary] {
    var rows: [(task: TaskSummary, offset: Int)] = []
    try index.forEachLiveLine(where: { IndexRow.number(in: $0) == 0 }) { line in
      let row = try index.decode(line)
      if let task = row.summary { rows.append((task, row.offsets[0])) }
    }
    return rows.sorted { ($0.task.created, $0.offset) < ($1.task.created, $1.offset) }.map(\.task)
  }

  /// Visits the journal's entries in order, from an offset that a `Position` gave.
  package func forEachEntry(from offset: Int = 0, _ body: (JournalEntry) throws -> Void) throws {
    try journal.forEachEntry(in: offset..<index.head.journalSize) { entry, _ in try body(entry) }
  }

  /// Those of `changes` from elsewhere that the store does not hold, each once.
  package func unknown(among changes: [Change]) throws -> [Change] {
    // Numbers and clocks only go up, so one near the end of its range would leave the store no room to go on.
    for change in changes
    where change.claimedNumber ?? 0 > TaskField.numberRange.upperBound / 2
      || change.clock > Change.clockRange.upperBound / 2
    {
      throw TransitError.invalid("The change \(change.id.text) has a number or a clock that is too large.")
    }
    var known: Set<UUID> = []
    var offsets = try index.rows(for: Set(changes.compactMap(\.taskID))).values.flatMap(\.offsets)
    for subject in Set(changes.lazy.filter { $0.taskID == nil }.map(\.subject)) {
      if case .project(let id) = subject {
        offsets += index.head.projectOffsets[id] ?? []
      } else {
        try forEachEntry { known.insert($0.change.id) }
      }
    }
    for offset in offsets { known.insert(try journal.change(at: offset).id) }
    return changes.filter { known.insert($0.id).inserted }
  }

  private func record(_ row: IndexRow) throws -> TaskRecord? {
    var record = TaskRecord(id: row.id, changes: try row.offsets.map(journal.change(at:)))
    record?.noteEnded(hasEnded)
    return record
  }
}
