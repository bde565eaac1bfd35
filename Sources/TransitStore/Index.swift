import JSONKit
import SystemKit
import TransitCore

/// The cache that makes a command cost the same however many tasks are finished. It can be rebuilt at any time.
///
/// A task's row is in the first of three places that has it: `recent`, which every write saves with the head; the
/// open file, which holds what the board needs; and the append-only finished file, found through the key file.
final class Index {
  static let fileNames: [String] = ["open.jsonl", "finished.jsonl", "keys.jsonl"]

  let directory: String
  var head: IndexHead
  var recent: [UUID: [UInt8]] = [:]
  var open: File?
  var finished: File?
  var keys: File?

  init(directory: String, head: IndexHead) {
    self.directory = directory
    self.head = head
  }

  /// The rows of those tasks that exist.
  func rows(for ids: Set<UUID>) throws -> [UUID: IndexRow] {
    var rows: [UUID: IndexRow] = [:]
    for id in ids { rows[id] = try recent[id]?.withUnsafeBufferPointer(decode) }
    var wanted = ids.subtracting(rows.keys)
    try forEachLine(in: open, about: wanted) { id, line in rows[id] = try decode(line) }
    wanted.subtract(rows.keys)
    var offsets: [UUID: Int] = [:]
    try forEachLine(in: keys, about: wanted) { id, line in offsets[id] = IndexRow.offset(inKey: line) }
    for (id, offset) in offsets { rows[id] = try (finished?.line(at: offset) ?? []).withUnsafeBufferPointer(decode) }
    return rows
  }

  /// The rows of the tasks that hold the numbers. Each has one, except for a moment while a machine joins a remote.
  func rows(numbered numbers: Set<Int>) throws -> [IndexRow] {
    guard let lowest = numbers.min(), let highest = numbers.max() else { return [] }
    var wanted = numbers
    // The range rules out most lines without the cost of a hash.
    func isWanted(_ line: BorrowedBytes) -> Bool {
      let number = IndexRow.number(in: line)
      return number >= lowest && number <= highest && wanted.contains(number)
    }
    var found: [IndexRow] = []
    try forEachLiveLine(where: isWanted) { found.append(try decode($0)) }
    wanted.subtract(found.compactMap(\.summary?.number))
    guard !wanted.isEmpty else { return found }
    var ids: Set<UUID> = []
    try keys?.forEachLine { line, _ in
      if isWanted(line) { ids.insert(try id(in: line)) }
    }
    return try found + rows(for: ids).values.filter { $0.summary?.number.map(wanted.contains) == true }
  }

  /// Visits the rows that the board may need, and with `includingFinished` all others too, in no set order.
  func forEachRow(includingFinished: Bool, _ body: (IndexRow) throws -> Void) throws {
    var live: Set<UUID> = []
    try forEachLiveLine(where: { _ in true }) { line in
      let row = try decode(line)
      if includingFinished { live.insert(row.id) }
      try body(row)
    }
    guard includingFinished else { return }
    var latest: [UUID: Int] = [:]
    try keys?.forEachLine { line, _ in latest[try id(in: line)] = IndexRow.offset(inKey: line) }
    try finished?.forEachLine { line, offset in
      let id = try id(in: line)
      if latest[id] == offset, !live.contains(id) { try body(try decode(line)) }
    }
  }

  /// Visits the current lines of `recent` and the open file, without their newlines.
  func forEachLiveLine(where isWanted: (BorrowedBytes) -> Bool, _ body: (BorrowedBytes) throws -> Void) throws {
    for line in recent.values {
      try line.dropLast().withUnsafeBufferPointer { if isWanted($0) { try body($0) } }
    }
    try open?.forEachLine { line, _ in
      if isWanted(line), recent[try id(in: line)] == nil { try body(line) }
    }
  }

  func decode(_ line: BorrowedBytes) throws -> IndexRow {
    do { return try IndexRow(line: line) } catch { throw StoreFault.staleCache(path: directory) }
  }

  private func id(in line: BorrowedBytes) throws -> UUID {
    do { return try IndexRow.id(in: line) } catch { throw StoreFault.staleCache(path: directory) }
  }

  private func forEachLine(in file: File?, about ids: Set<UUID>, _ body: (UUID, BorrowedBytes) throws -> Void) throws {
    guard !ids.isEmpty else { return }
    // Two characters of the id rule out nearly every line without parsing it.
    var starts = [Bool](repeating: false, count: 1 << 16)
    for id in ids { starts[id.text.utf8.prefix(2).reduce(0) { $0 << 8 | Int($1) }] = true }
    try file?.forEachLine { line, _ in
      guard line.count < 4 || starts[Int(line[2]) << 8 | Int(line[3])] else { return }
      let id = try id(in: line)
      if ids.contains(id) { try body(id, line) }
    }
  }
}
