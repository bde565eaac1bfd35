import SystemKit
import TransitDomain

extension Index {
  /// Builds a new index from the journal up to the offset `end`. If `saving` is false, it writes no files and keeps the
  /// index in memory.
  static func build(from journal: Journal, upTo end: Int, in directory: String, saving: Bool, at now: Timestamp) throws
    -> Index
  {
    let index = Index(directory: directory, head: IndexHead(journalID: journal.id, journalSize: end))
    var tasks = TaskGroups()
    try journal.forEachEntry(in: 0..<end) { entry, offset in
      index.head.count(entry, at: offset, to: nil)
      if let id = entry.change.taskID { tasks.add(offset, to: id) }
    }
    func forEachRow(_ body: (IndexRow) throws -> Void) throws {
      for (id, offsets) in tasks.groups {
        let changes = try offsets.map(journal.change(at:))
        var row = IndexRow(id: id)
        row.state = TaskRecord(id: id, changes: changes)?.state
        for (change, offset) in zip(changes, offsets) { row.note(change, at: offset) }
        try body(row)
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

  /// Updates the index with the entries of a transaction, which were just appended to the journal at `offsets`.
  func add(_ transaction: Transaction, at offsets: [Int]) throws {
    let entries = transaction.entries
    var touched = TaskGroups()
    for (position, entry) in entries.enumerated() {
      if let id = entry.change.taskID { touched.add(position, to: id) }
    }
    let earlier = try rows(for: Set(touched.groups.lazy.map(\.id).filter { !transaction.freshTasks.contains($0) }))
    for (entry, offset) in zip(entries, offsets) {
      head.count(entry, at: offset, to: entry.change.taskID.flatMap { earlier[$0]?.state?.summary })
    }
    for place in earlier.values.compactMap(\.place) { head.supersede(place) }
    func row(_ id: UUID, _ positions: [Int]) throws -> IndexRow {
      var row = earlier[id] ?? IndexRow(id: id)
      row.state = try transaction.snapshot.history(of: row).adding(positions.map { entries[$0].change }).state
      for position in positions { row.note(entries[position].change, at: offsets[position]) }
      return row
    }
    // The new tasks of a large import or pull go straight to the files.
    let isBulk = touched.groups.count - earlier.count > 100
    var hasLongOffsets = false
    for (id, positions) in touched.groups where !isBulk || earlier[id] != nil {
      let row = try row(id, positions)
      recent[id] = row.line
      hasLongOffsets = hasLongOffsets || row.hasLongOffsets
    }
    guard isBulk || hasLongOffsets else { return }
    try checkpoint(at: transaction.now) { add in
      for (id, positions) in touched.groups where isBulk && earlier[id] == nil { try add(row(id, positions)) }
    }
  }
}

/// Groups integers by task. Tasks stay in the order in which they first appeared, which keeps reads sequential.
private struct TaskGroups {
  private(set) var groups: [(id: UUID, values: [Int])] = []
  private var positions: [UUID: Int] = [:]

  mutating func add(_ value: Int, to id: UUID) {
    if let position = positions[id] { return groups[position].values.append(value) }
    positions[id] = groups.count
    groups.append((id, [value]))
  }
}
