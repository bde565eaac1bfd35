import Glibc

/// An advisory lock on a file or directory. It ends with `release`, with this object or with the process.
package final class FileLock {
  package enum Kind { case shared, exclusive }

  private let file: File

  package init(on file: File) { self.file = file }

  /// Runs `body` under the lock of a folder. Meanwhile `C-z` is put off, as a stopped holder would hold up all others.
  /// - Parameter whileWaiting: Called again and again until the lock is free. It throws to give up.
  package static func holding<Value>(
    _ kind: Kind, onFolder path: String, whileWaiting: LockWait.Handler, _ body: () throws -> Value
  ) throws -> Value {
    func open() throws -> FileLock {
      try FileSystem.makeDirectory(path)
      return FileLock(on: try File(path))
    }
    return try holding(kind, on: open, whileWaiting: whileWaiting, body)
  }

  /// - Parameter open: Called anew for each try, since the file may be replaced during a wait.
  package static func holding<Value>(
    _ kind: Kind, on open: () throws -> FileLock, whileWaiting: (LockWait) throws -> Void, _ body: () throws -> Value
  ) throws -> Value {
    var lock = try open()
    var wait = LockWait(path: lock.file.path)
    while true {
      let result: Value? = try Stops.puttingOff {
        guard try lock.attempt(kind) else { return nil }
        defer { lock.release() }
        return .some(try body())
      }
      if let result { return result }
      wait.pause()
      try whileWaiting(wait)
      lock = try open()
    }
  }

  /// Takes the lock if that needs no waiting.
  package func attempt(_ kind: Kind) throws(SystemError) -> Bool {
    do {
      try systemCall("lock", file.path) { flock(file.descriptor, (kind == .shared ? LOCK_SH : LOCK_EX) | LOCK_NB) }
      return true
    } catch {
      if error.code == EWOULDBLOCK { return false }
      throw error
    }
  }

  /// Waits for the lock. The limit keeps a stopped process from hanging all others for good.
  package func acquire(_ kind: Kind, within limit: Duration) throws(SystemError) {
    var wait = LockWait(path: file.path)
    while try !attempt(kind) {
      if wait.length > limit { throw SystemError("lock (another process holds it)", file.path, code: ETIMEDOUT) }
      wait.pause()
    }
  }

  package func release() { flock(file.descriptor, LOCK_UN) }
}
