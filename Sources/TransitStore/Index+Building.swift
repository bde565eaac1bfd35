import SystemKit
import TransitCore

extension Index {
  /// Reads the journal up to `end` into a new cache. Unless `saving`, it touches no file and lives in memory.
  static func build(from journal: Journal, upTo end: Int, in directory: String, saving: Bool, at now: Timestamp) throws
    -> Index
  {
    let index = Index(directory: directory, head: IndexHead(journalID: journal.id, journalSize: end))
    var positions: [UUID: Int] = [:]
    var tasks: [(id: UUID, offsets: [Int])] = []
    try journal.forEachEntry(in: 0..<end) { entry, offset in
      index.head.count(entry, at: offset)
      guard let id = entry.change.taskID else { return }
      if let position = positions[id] { return tasks[position].offsets.append(offset) }
      positions[id] = tasks.count
      tasks.append((id, [offset]))
    }
    positions = [:]
    func forEachRow(_ body: (IndexRow) throws -> Void) throws {
      for (id, offsets) in tasks {
        let record = TaskRecord(id: id, changes: try offsets.map(journal.change(at:)))
        try body(IndexRow(id: id, offsets: offsets, summary: record?.summary))
      }
    }
    guard saving else {
      try forEachRow { index.recent[$0.id] = $0.line }
      return index
    }
    try index.checkpoint(at: now, adding: forEachRow)
    try index.save(for: journal, at: now)
    return index
  }

  /// Takes in entries that were just appended.
  /// - Parameter fresh: Tasks that are known to have no earlier changes, and so need no search.
  func add(_ entries: [JournalEntry], at offsets: [Int], fresh: Set<UUID>, journal: Journal) throws {
    var touched: [UUID: [Int]] = [:]
    for (position, entry) in entries.enumerated() {
      head.count(entry, at: offsets[position])
      if let id = entry.change.taskID { touched[id, default: []].append(position) }
    }
    let earlier = try rows(for: Set(touched.keys).subtracting(fresh))
    for (id, positions) in touched {
      let known = earlier[id]?.offsets ?? []
      let record = TaskRecord(
        id: id, changes: try known.map(journal.change(at:)) + positions.map { entries[$0].change })
      recent[id] = IndexRow(id: id, offsets: known + positions.map { offsets[$0] }, summary: record?.summary).line
    }
  }
}
