import JSONKit
import SystemKit
import TransitCore

extension Index {
  /// How large `recent` may grow before its rows move to the other files.
  private static let recentLimit: Int = 32 << 10

  private static func headPath(in directory: String) -> String { directory + "/head.jsonl" }

  /// What the last writer saved, or nil if that is missing or unreadable. The row files are not yet attached.
  static func saved(in directory: String) -> Index? {
    guard let bytes = try? FileSystem.contents(of: headPath(in: directory)) else { return nil }
    return try? bytes.withUnsafeBufferPointer { bytes in
      let end = try required(bytes.nextNewline(from: 0), "head")
      let json = try SealedLine.open(BorrowedBytes(rebasing: bytes[..<end]))
      let rows = BorrowedBytes(rebasing: bytes[(end + 1)...])
      guard json["recent"].string == SealedLine.checksum(rows) else { return nil }
      let index = Index(directory: directory, head: try IndexHead(json: json))
      try rows.forEachLine { line, _ in index.recent[try IndexRow.id(in: line)] = Array(line) + [0x0A] }
      return index
    }
  }

  /// Opens the row files, and tells whether they are as the head knew them.
  func attachFiles() -> Bool {
    guard !head.fileFingerprints.isEmpty else { return true }
    let files = Self.fileNames.compactMap { try? File(directory + "/" + $0) }
    guard (try? files.map { try $0.status().fingerprint }) == head.fileFingerprints else { return false }
    open = files[0]
    finished = files[1]
    keys = files[2]
    return true
  }

  /// Saves the head for the journal as it is now. It is not flushed: if it is lost, the next command rebuilds it.
  func save(for journal: Journal, at now: Timestamp) throws {
    try FileSystem.makeDirectory(directory)
    if recent.values.reduce(0, { $0 + $1.count }) > Self.recentLimit { try checkpoint(at: now) }
    head.journalFingerprint = try journal.file.status().fingerprint
    let rows = recent.values.reduce(into: [], +=)
    var bytes: [UInt8] = []
    SealedLine.append(head.json + ["recent": .string(rows.withUnsafeBufferPointer(SealedLine.checksum))], to: &bytes)
    let file = try File(Self.headPath(in: directory), .update)
    try file.write(bytes + rows, at: 0)
    try file.truncate(to: bytes.count + rows.count)
  }

  /// Empties `recent`: rows that the board needs go to a new open file, and the others to the finished file.
  /// - Parameter additions: Supplies further rows, of tasks that the index does not hold yet.
  func checkpoint(at now: Timestamp, adding additions: (_ add: (IndexRow) throws -> Void) throws -> Void = { _ in })
    throws
  {
    try FileSystem.makeDirectory(directory)
    let paths = Self.fileNames.map { directory + "/" + $0 }
    let mode: File.Mode = finished == nil ? .replace : .update
    let finishedRows = try Appender(File(paths[1], mode))
    let keyLines = try Appender(File(paths[2], mode))
    try FileSystem.replace(paths[0]) { file in
      let openRows = try Appender(file)
      func place(_ row: IndexRow, line: [UInt8]) throws {
        if row.isLive(at: now) { return try openRows.append(line) }
        try keyLines.append(row.keyLine(offset: finishedRows.end))
        try finishedRows.append(line)
      }
      try forEachLiveLine(where: { _ in true }) { try place(decode($0), line: Array($0) + [0x0A]) }
      try additions { try place($0, line: $0.line) }
      for appender in [openRows, finishedRows, keyLines] { try appender.drain() }
    }
    for appender in [finishedRows, keyLines] { try appender.file.flush() }
    let openFile = try File(paths[0])
    head.fileFingerprints = try [openFile, finishedRows.file, keyLines.file].map { try $0.status().fingerprint }
    open = openFile
    finished = finishedRows.file
    keys = keyLines.file
    recent = [:]
  }
}

/// Buffers writes to the end of a file.
private final class Appender {
  let file: File
  private var written: Int
  private var pending: [UInt8] = []

  init(_ file: File) throws {
    self.file = file
    written = try file.status().size
  }

  var end: Int { written + pending.count }

  func append(_ bytes: [UInt8]) throws {
    pending += bytes
    if pending.count > 1 << 18 { try drain() }
  }

  func drain() throws {
    try file.write(pending, at: written)
    written += pending.count
    pending.removeAll(keepingCapacity: true)
  }
}
