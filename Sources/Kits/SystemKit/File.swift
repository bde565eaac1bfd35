import CLinux
import Glibc

/// An open file, which is closed when its last reference goes. Only the owner can read a file that it creates.
package final class File: Sendable {
  package enum Mode {
    case read
    /// Reads and writes, creating the file if need be.
    case update
    /// Empties or creates the file.
    case replace
  }

  /// A file's size, and a fingerprint that differs after any change to its content.
  package struct Status: Sendable {
    package let size: Int
    package let fingerprint: String
  }

  package static let standardInput: File = File(descriptor: 0, path: "standard input")
  package static let standardOutput: File = File(descriptor: 1, path: "standard output")
  package static let standardError: File = File(descriptor: 2, path: "standard error")

  package let descriptor: Int32
  package let path: String

  init(descriptor: Int32, path: String) {
    self.descriptor = descriptor
    self.path = path
  }

  package convenience init(_ path: String, _ mode: Mode = .read) throws(SystemError) {
    let flags =
      switch mode {
      case .read: O_RDONLY
      case .update: O_RDWR | O_CREAT
      case .replace: O_RDWR | O_CREAT | O_TRUNC
      }
    let descriptor = try systemCall(mode == .read ? "read" : "write", path) { open(path, flags | O_CLOEXEC, 0o600) }
    self.init(descriptor: descriptor, path: path)
  }

  deinit { close(descriptor) }

  /// Opens a file for reading, or returns nil if there is none.
  package static func ifPresent(_ path: String) throws(SystemError) -> File? {
    do { return try File(path) } catch {
      if error.isMissingFile { return nil }
      throw error
    }
  }

  package static func pipe() throws(SystemError) -> (reader: File, writer: File) {
    var ends: [Int32] = [0, 0]
    try systemCall("open", "a pipe") { pipe2(&ends, O_CLOEXEC) }
    return (File(descriptor: ends[0], path: "a pipe"), File(descriptor: ends[1], path: "a pipe"))
  }

  package var isTerminal: Bool { isatty(descriptor) == 1 }

  /// The size in cells, if this is a terminal that knows it.
  package var terminalSize: (columns: Int, rows: Int)? {
    var size = winsize()
    guard ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0, size.ws_row > 0 else { return nil }
    return (Int(size.ws_col), Int(size.ws_row))
  }

  package func status() throws(SystemError) -> Status {
    var info = stat()
    try systemCall("read", path) { fstat(descriptor, &info) }
    return Status(
      size: info.st_size, fingerprint: "\(info.st_ino):\(info.st_size):\(info.st_ctim.tv_sec).\(info.st_ctim.tv_nsec)")
  }

  /// Reads at most `count` bytes, at `offset` or else at the current position. Returns no bytes at the end of the file.
  package func read(upTo count: Int, at offset: Int? = nil) throws(SystemError) -> [UInt8] {
    var failure: SystemError?
    let bytes = [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      do throws(SystemError) { filled = try read(into: buffer, at: offset) } catch { failure = error }
    }
    if let failure { throw failure }
    return bytes
  }

  func read(into buffer: UnsafeMutableBufferPointer<UInt8>, at offset: Int?) throws(SystemError) -> Int {
    try systemCall("read", path) {
      if let offset { return pread(descriptor, buffer.baseAddress, buffer.count, offset) }
      return Glibc.read(descriptor, buffer.baseAddress, buffer.count)
    }
  }

  package func readToEnd() throws(SystemError) -> [UInt8] { try readToEnd(limit: .max) ?? [] }

  /// Returns the rest of the file, or nil as soon as it proves longer than `limit`.
  package func readToEnd(limit: Int) throws(SystemError) -> [UInt8]? {
    let size = try status().size
    guard size <= limit else { return nil }
    // One growing array would need up to three times the limit in memory, so collect pieces instead.
    var pieces: [[UInt8]] = []
    var count: Int = 0
    while count <= limit {
      let piece = try read(upTo: max(size - count, size == 0 ? 1 << 16 : 4096))
      if piece.isEmpty { return pieces.count == 1 ? pieces[0] : pieces.reduce(into: [], +=) }
      pieces.append(piece.count < piece.capacity / 2 ? piece.map { $0 } : piece)
      count += piece.count
    }
    return nil
  }

  /// Writes all of `bytes`, at `offset` or else the current position.
  package func write(_ bytes: [UInt8], at offset: Int? = nil) throws(SystemError) {
    var done = 0
    while done < bytes.count {
      done += try systemCall("write", path) {
        bytes[done...].withUnsafeBytes { rest in
          if let offset { return pwrite(descriptor, rest.baseAddress, rest.count, offset + done) }
          return Glibc.write(descriptor, rest.baseAddress, rest.count)
        }
      }
    }
  }

  package func write(_ text: String) throws(SystemError) { try write(Array(text.utf8)) }

  package func truncate(to size: Int) throws(SystemError) {
    try systemCall("write", path) { ftruncate(descriptor, size) }
  }

  /// Returns once the content is on disk.
  package func flush() throws(SystemError) {
    try systemCall("flush", path) { fdatasync(descriptor) }
  }

  func makeNonBlocking() {
    _ = fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK)
  }
}
