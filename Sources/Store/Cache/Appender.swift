import SystemKit

/// Buffers writes to the end of a file.
final class Appender {
  private let file: File
  private let start: Int
  private var written: Int
  private var pending: [UInt8] = []

  init(_ file: File) throws {
    self.file = file
    start = try file.status().size
    written = start
  }

  var end: Int { written + pending.count }

  func append(_ bytes: some Sequence<UInt8>) throws {
    pending.append(contentsOf: bytes)
    if pending.count > 1 << 18 { try drain() }
  }

  func drain() throws {
    try file.write(pending, at: written)
    written += pending.count
    pending.removeAll(keepingCapacity: true)
  }

  /// Returns once all that was appended is on disk.
  func finish() throws {
    try drain()
    if written > start { try file.flush() }
  }
}
