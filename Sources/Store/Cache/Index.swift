import SystemKit
import TransitDomain

/// A cache of the journal, with one row per task that holds its current state and the offsets of its changes. It keeps
/// commands fast however many tasks are finished, and can be rebuilt from the journal at any time.
///
/// A task's current row is in the first of these places that has one:
/// - `recent` holds the rows that changed lately. Every write saves them in `head.jsonl`, after the `IndexHead`.
/// - `open.jsonl` holds the rows that the board may need.
/// - `finished.jsonl` holds all other rows, and `keys.jsonl` says where each of them starts.
final class Index {
  let directory: String
  var head: IndexHead
  var recent: [UUID: [UInt8]] = [:]
  /// The open row files, or nil if the index exists only in memory.
  var files: RowFiles?
  /// The results of earlier lookups, because a write asks for the same rows several times. A nil value means that the
  /// task has no row.
  var found: [UUID: IndexRow?] = [:]

  init(directory: String, head: IndexHead) {
    self.directory = directory
    self.head = head
  }

  /// Returns the rows of the given tasks. Ids that have no row are left out.
  func rows(for ids: Set<UUID>) throws -> [UUID: IndexRow] {
    var wanted = ids.filter { found[$0] == nil }
    func keep(_ row: IndexRow) {
      found[row.id] = row
      wanted.remove(row.id)
    }
    for line in wanted.compactMap({ recent[$0] }) { keep(try line.withUnsafeBufferPointer(decode)) }
    try forEachLine(in: files?.open, about: wanted) { keep(try decode($0)) }
    try forEachLine(in: files?.keys, about: wanted) { if let row = try finishedRow(forKey: $0) { keep(row) } }
    for id in wanted { found[id] = .some(nil) }
    var rows: [UUID: IndexRow] = [:]
    for id in ids { rows[id] = found[id] ?? nil }
    return rows
  }

  /// Returns the rows of the tasks that have these display numbers. Two tasks share a number only briefly, while a
  /// machine joins a remote.
  func rows(numbered numbers: Set<Int>) throws -> [IndexRow] {
    guard let lowest = numbers.min(), let highest = numbers.max() else { return [] }
    var wanted = numbers
    // The range rules out most lines without the cost of a hash.
    func isWanted(_ line: BorrowedBytes) -> Bool {
      let number = RowKey.number(in: line)
      return number >= lowest && number <= highest && wanted.contains(number)
    }
    var rows: [IndexRow] = []
    try forEachLiveLine(where: isWanted) { rows.append(try decode($0)) }
    wanted.subtract(rows.compactMap(\.state?.summary.number))
    if !wanted.isEmpty {
      try files?.keys.forEachLine { line, _ in
        if isWanted(line), let row = try finishedRow(forKey: line) { rows.append(row) }
      }
    }
    for row in rows { found[row.id] = row }
    return rows
  }

  /// Visits the current lines of `recent` and the open file, without their newlines.
  func forEachLiveLine(where isWanted: (BorrowedBytes) -> Bool = { _ in true }, _ body: (BorrowedBytes) throws -> Void)
    throws
  {
    for line in recent.values {
      try line.dropLast().withUnsafeBufferPointer { if isWanted($0) { try body($0) } }
    }
    let replaced = IDFilter(recent.keys)
    try files?.open.forEachLine { line, _ in
      if isWanted(line), try !replaced.mayHold(line) || recent[id(in: line)] == nil { try body(line) }
    }
  }

  /// Visits the current lines of the finished file.
  /// - Parameter since: Leaves out most of the tasks that have not moved since then.
  func forEachFinishedLine(since: Timestamp? = nil, _ body: (BorrowedBytes) throws -> Void) throws {
    guard let files else { return }
    guard let since else {
      return try files.finished.forEachLine { line, offset in if !head.superseded.contains(offset) { try body(line) } }
    }
    try files.keys.forEachLine { key, _ in
      guard RowKey.isCurrent(key, since: since) else { return }
      try finishedLine(forKey: key)?.withUnsafeBufferPointer(body)
    }
  }

  func decode(_ line: BorrowedBytes) throws -> IndexRow {
    do { return try IndexRow(line: line) } catch { throw StoreFault.staleCache(path: directory) }
  }

  func summary(in line: BorrowedBytes, withDescription: Bool = true) throws -> TaskSummary? {
    do { return try IndexRow.summary(in: line, withDescription: withDescription) } catch {
      throw StoreFault.staleCache(path: directory)
    }
  }

  private func id(in line: BorrowedBytes) throws -> UUID {
    do { return try RowKey.id(in: line) } catch { throw StoreFault.staleCache(path: directory) }
  }

  /// Reads the line of the finished file that a key points to. Returns nil if a newer row has superseded it.
  private func finishedLine(forKey key: BorrowedBytes) throws -> [UInt8]? {
    let offset = RowKey.offset(inKey: key)
    return head.superseded.contains(offset) ? nil : try files?.finished.file.line(at: offset) ?? []
  }

  private func finishedRow(forKey key: BorrowedBytes) throws -> IndexRow? {
    guard let line = try finishedLine(forKey: key) else { return nil }
    var row = try line.withUnsafeBufferPointer(decode)
    let offset = RowKey.offset(inKey: key)
    row.place = offset..<offset + line.count
    return row
  }

  private func forEachLine(in part: RowFiles.Part?, about ids: Set<UUID>, _ body: (BorrowedBytes) throws -> Void) throws
  {
    guard !ids.isEmpty else { return }
    let filter = IDFilter(ids)
    try part?.forEachLine { line, _ in
      if filter.mayHold(line), ids.contains(try id(in: line)) { try body(line) }
    }
  }
}

/// A quick test of whether a line may be about one of a set of tasks. It compares only the first three characters of
/// the id, so most lines need no parsing.
private struct IDFilter {
  private var starts: [Bool] = [Bool](repeating: false, count: 1 << 12)

  init(_ ids: some Sequence<UUID>) {
    for id in ids { starts[Self.slot(of: id.text.utf8.prefix(3))] = true }
  }

  func mayHold(_ line: BorrowedBytes) -> Bool { line.count < 5 || starts[Self.slot(of: line[2..<5])] }

  private static func slot(of digits: some Sequence<UInt8>) -> Int {
    digits.reduce(0) { $0 << 4 | Int($1 > 0x39 ? $1 &+ 9 : $1) & 15 }
  }
}
