import JSONKit
import SystemKit
import TransitDomain

extension Index {
  /// How large `recent` may grow before its rows move to the other files.
  private static let recentLimit: Int = 32 << 10

  private static func headPath(in directory: String) -> String { directory + "/head.jsonl" }

  /// Loads the index that the last writer saved, or returns nil if it is missing or unreadable. Call `attachFiles`
  /// before reading rows.
  static func saved(in directory: String) -> Index? {
    guard let bytes = try? FileSystem.contents(of: headPath(in: directory)) else { return nil }
    return try? bytes.withUnsafeBufferPointer { bytes in
      let end = try required(bytes.nextNewline(from: 0), "head")
      let json = try SealedLine.open(BorrowedBytes(rebasing: bytes[..<end]))
      let rows = BorrowedBytes(rebasing: bytes[(end + 1)...])
      guard json["recent"].string == SealedLine.checksum(rows) else { return nil }
      let index = Index(directory: directory, head: try IndexHead(json: json))
      try rows.forEachLine { line, start in
        index.recent[try RowKey.id(in: line)] = Array(BorrowedBytes(rebasing: rows[start...start + line.count]))
      }
      return index
    }
  }

  /// Returns how much of the journal has been reported as saved, or nil if the head cannot be read. It reads only the
  /// head's first line, so it works with any cache layout, and even if the rows after it are damaged.
  static func acknowledged(in directory: String) -> (journalID: UUID, size: Int, entryCount: Int)? {
    guard
      let json = try? File(headPath(in: directory)).line(at: 0)?.withUnsafeBufferPointer({ try SealedLine.open($0) }),
      let id = json["journal"].uuid, let size = json["size"].int, let count = json["entries"].int
    else { return nil }
    return (id, size, count)
  }

  /// Opens the row files, and returns whether they are unchanged since the head was saved.
  func attachFiles() -> Bool {
    files = try? RowFiles(in: directory)
    return files?.fingerprints == head.fileFingerprints
  }

  /// Saves the head for the journal as it is now. It is not flushed: if it is lost, the next command rebuilds it.
  func save(for journal: Journal, at now: Timestamp) throws {
    if files == nil || recent.values.reduce(0, { $0 + $1.count }) > Self.recentLimit { try checkpoint(at: now) }
    head.journalFingerprint = try journal.file.status().fingerprint
    let rows = recent.values.reduce(into: [], +=)
    var bytes: [UInt8] = []
    SealedLine.append(head.json + ["recent": .string(rows.withUnsafeBufferPointer(SealedLine.checksum))], to: &bytes)
    let file = try File(Self.headPath(in: directory), .update)
    try file.write(bytes + rows, at: 0)
    try file.truncate(to: bytes.count + rows.count)
  }

  /// Empties `recent`: rows that the board needs go to a new open file, and the others to the finished file.
  /// - Parameter additions: Supplies rows for tasks that the index does not hold yet.
  func checkpoint(at now: Timestamp, adding additions: (_ add: (IndexRow) throws -> Void) throws -> Void = { _ in })
    throws
  {
    try FileSystem.makeDirectory(directory)
    let compacts = files.map { head.isWasteful(finishedSize: $0.finished.status.size) } ?? true
    let finishedRows = try appender(for: "finished.jsonl", afresh: compacts)
    let keyLines = try appender(for: "keys.jsonl", afresh: compacts)
    let past = try appender(for: "past.jsonl", afresh: files == nil)
    let shownSince = now.adding(milliseconds: -Board.finishedLifetime)
    try FileSystem.replace(directory + "/open.jsonl") { file in
      let openRows = try Appender(file)
      func place(_ line: BorrowedBytes) throws {
        let isLive = RowKey.isCurrent(line, since: shownSince)
        if !isLive { try keyLines.append(RowKey.keyLine(for: line, at: finishedRows.end)) }
        try (isLive ? openRows : finishedRows).append(line)
        try (isLive ? openRows : finishedRows).append([0x0A])
      }
      func add(_ row: IndexRow) throws {
        var row = row
        try row.changes.shorten(into: past)
        try row.conversation.shorten(into: past)
        try row.remarks.shorten(into: past)
        try row.line.dropLast().withUnsafeBufferPointer(place)
      }
      if compacts { try forEachFinishedLine(place) }
      try forEachLiveLine { try recent[RowKey.id(in: $0)] == nil ? place($0) : add(decode($0)) }
      try additions(add)
      try openRows.drain()
    }
    for appender in [finishedRows, keyLines, past] { try appender.finish() }
    files = try RowFiles(in: directory)
    head.fileFingerprints = files?.fingerprints ?? []
    if compacts { head.forgetSuperseded() }
    recent = [:]
    found = [:]
  }

  /// Opens a cache file for appending. If `afresh` is true, the old file is removed instead of truncated, because
  /// readers may still have it open.
  private func appender(for name: String, afresh: Bool) throws -> Appender {
    if afresh { try FileSystem.remove(directory + "/" + name) }
    return try Appender(File(directory + "/" + name, .update))
  }
}
