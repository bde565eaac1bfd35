import JSONKit
import SystemKit
import TransitDomain

/// The append-only file of all changes. It is the source of truth, and the cache can always be rebuilt from it.
///
/// The first line is a header with the format and the journal's id. Every other line is a `JournalEntry`, written as a
/// `SealedLine` so that damage is detected. A transaction is one or more lines, all but the last of which are marked as
/// continuing. It counts only once its last line is complete, so a crash leaves either all of it or none. `verify`
/// finds the end of the last complete transaction, and `setAside` moves away what a crash left after it.
///
/// Precondition for writing or verifying: the caller holds the store's lock.
final class Journal: Sendable {
  let file: File
  let id: UUID
  /// The offset of the first entry.
  let start: Int
  /// The offset of the format's digit in the header, if the journal is in an earlier format.
  private let earlierFormatAt: Int?

  init(_ file: File) throws {
    self.file = file
    let line = try file.line(at: 0) ?? []
    let header = (try? JSON(parsing: line)) ?? .null
    if let format = header["format"].int, format > StoreFault.format {
      throw StoreFault.newerFormat(path: file.path, format: format)
    }
    guard let format = header["format"].int, format > 0, let id = header["journal"].uuid else {
      throw StoreFault.damaged(path: file.path, line: 1, reason: "the header is unreadable")
    }
    self.id = id
    start = line.count + 1
    let key = format < StoreFault.format ? line.firstRange(of: Array(#""format""#.utf8)) : nil
    earlierFormatAt = key.flatMap { line[$0.upperBound...].firstIndex(of: UInt8(ascii: "0") + UInt8(format)) }
  }

  /// Atomically replaces the file at `path` with a new journal, which has a new id.
  static func create(at path: String, holding entries: [JournalEntry] = []) throws {
    var bytes = JSON.object(["format": .int(StoreFault.format), "journal": JSON(UUID())]).line
    for entry in entries { entry.append(to: &bytes, continues: false) }
    try FileSystem.replace(path, with: bytes)
  }

  func change(at offset: Int) throws -> Change {
    let line = try file.line(at: offset) ?? []
    do { return try line.withUnsafeBufferPointer { try Change(json: SealedLine.open($0)["change"]) } } catch {
      throw StoreFault.staleCache(path: file.path)
    }
  }

  /// Reads the entries in a range of bytes, with their offsets.
  func forEachEntry(in range: Range<Int>, _ body: (JournalEntry, Int) throws -> Void) throws {
    var expected: Int? = range.lowerBound <= start ? 1 : nil
    try file.forEachLine(from: max(range.lowerBound, start), upTo: range.upperBound) { line, offset in
      let entry: JournalEntry
      do throws(FormatError) {
        entry = try JournalEntry(json: SealedLine.open(line))
        guard entry.sequence == expected ?? entry.sequence else { throw FormatError("a line is missing or repeated") }
      } catch {
        throw StoreFault.damaged(path: file.path, line: expected.map { $0 + 1 }, reason: error.description)
      }
      expected = entry.sequence + 1
      try body(entry, offset)
    }
  }

  /// Checks every line, and returns the offset after the last complete transaction. Anything after that is a torn
  /// write.
  ///
  /// A power cut can lose any blocks of the last write, so that transaction may have bad lines anywhere, even if its
  /// last line survived. A bad line in an earlier transaction is damage, and throws.
  /// - Parameter acknowledged: How many bytes are known to have been reported as saved.
  func verify(acknowledged: Int?) throws -> Int {
    let size = try file.status().size
    var end = start
    var number = 1
    var firstBad: StoreFault?
    let lastLine = try file.forEachLine(from: start) { line, offset in
      number += 1
      let next = offset + line.count + 1
      guard SealedLine.isIntact(line) else {
        let fault = firstBad ?? .damaged(path: file.path, line: number, reason: "it does not match its checksum")
        // A lost block reads as zeros. A bad line without zeros counts as torn only if it is the last, and is known not
        // to have been acknowledged.
        let isTorn = line.contains(0) || (next == size && acknowledged != nil)
        guard isTorn, offset >= acknowledged ?? 0, next == size || !JournalEntry.startsAsLast(line) else { throw fault }
        firstBad = fault
        return
      }
      guard !JournalEntry.continues(line) else { return }
      if let firstBad, next < size { throw firstBad }
      if firstBad == nil { end = next }
    }
    guard let acknowledged, end < acknowledged else { return end }
    if size < acknowledged { throw StoreFault.cutShort(path: file.path, missingBytes: acknowledged - size) }
    throw StoreFault.damaged(path: file.path, line: number + (lastLine < size ? 1 : 0), reason: "the line has no end")
  }

  /// Moves the bytes after `end` into a separate file, and truncates the journal there.
  func setAside(after end: Int, at now: Timestamp) throws {
    let size = try file.status().size
    guard size > end else { return }
    let writable = try File(file.path, .update)
    try FileSystem.replace("\(file.path).torn-\(now.milliseconds)", with: file.read(upTo: size - end, at: end))
    try writable.truncate(to: end)
    try writable.flush()
  }

  /// Writes one transaction at `end`, and returns once it is on disk. If that fails, it truncates the journal back to
  /// `end`.
  /// - Returns: Each entry's offset, and the new end.
  func append(at end: Int, _ entries: (_ add: (JournalEntry) throws -> Void) throws -> Void) throws -> (
    offsets: [Int], end: Int
  ) {
    let writable = try File(file.path, .update)
    // One byte is written whole or not at all. It is on disk before any line that an earlier release would misread.
    if let earlierFormatAt {
      try writable.write(Array(String(StoreFault.format).utf8), at: earlierFormatAt)
      try writable.flush()
    }
    var offsets: [Int] = []
    var pending: [UInt8] = []
    var position: Int = end
    // An entry is held back until it is known whether another follows.
    var held: JournalEntry?
    func writeHeld(continues: Bool) throws {
      guard let held else { return }
      offsets.append(position + pending.count)
      held.append(to: &pending, continues: continues)
      guard !continues || pending.count > 1 << 20 else { return }
      try writable.write(pending, at: position)
      position += pending.count
      pending.removeAll(keepingCapacity: true)
    }
    do {
      try entries { entry in
        try writeHeld(continues: true)
        held = entry
      }
      try writeHeld(continues: false)
      try writable.flush()
    } catch let failure {
      do {
        try writable.truncate(to: end)
        try writable.flush()
      } catch {
        throw StoreFault.inaccessible("\(failure); taking the write back failed too, so check whether it shows")
      }
      throw failure
    }
    return (offsets, position)
  }
}
