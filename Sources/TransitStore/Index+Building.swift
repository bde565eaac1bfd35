import SystemKit
import TransitCore

extension Index {
  /// Reads the journal up to `end` into a new cache. Unless `saving`, it touches no file and lives in memory.
  static func build(from journal: Journal, upTo end: Int, in directory: String, saving: Bool, at now: Timestamp) throws
    -> Index
  {
    let index = Index(directory: directory, head: IndexHead(journalID: journal.id, journalSize: end))
    var tasks = TaskGroups()
    try journal.forEachEntry(in: 0..<end) { entry, offset in
      index.head.count(entry, at: offset)
      if let id = entry.change.taskID { tasks.add(offset, to: id) }
    }
    func forEachRow(_ body: (IndexRow) throws -> Void) throws {
      for (id, offsets) in tasks.groups {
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
  func add(_ entries: [JournalEntry], at offsets: [Int], fresh: Set<UUID>, journal: Journal, now: Timestamp) throws {
    var touched = TaskGroups()
    for (position, entry) in entries.enumerated() {
      head.count(entry, at: offsets[position])
      if let id = entry.change.taskID { touched.add(position, to: id) }
    }
    let earlier = try rows(for: Set(touched.groups.lazy.map(\.id).filter { !fresh.contains($0) }))
    func row(_ id: UUID, _ positions: [Int]) throws -> IndexRow {
      let known = earlier[id]?.offsets ?? []
      let record = TaskRecord(
        id: id, changes: try known.map(journal.change(at:)) + positions.map { entries[$0].change })
      return IndexRow(id: id, offsets: known + positions.map { offsets[$0] }, summary: record?.summary)
    }
    // The new tasks of a large import or pull go straight to the files.
    let isBulk = touched.groups.count - earlier.count > 100
    for (id, positions) in touched.groups where !isBulk || earlier[id] != nil {
      recent[id] = try row(id, positions).line
    }
    guard isBulk else { return }
    try checkpoint(at: now) { add in
      for (id, positions) in touched.groups where earlier[id] == nil { try add(row(id, positions)) }
    }
  }
}

/// Numbers by task, with the tasks in the order that they first came, which keeps reads and memory access sequential.
private struct TaskGroups {
  private(set) var groups: [(id: UUID, values: [Int])] = []
  private var positions: [UUID: Int] = [:]

  mutating func add(_ value: Int, to id: UUID) {
    if let position = positions[id] { return groups[position].values.append(value) }
    positions[id] = groups.count
    groups.append((id, [value]))
  }
}
