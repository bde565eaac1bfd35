import Glibc

/// An advisory lock on a file or directory. It is released by `release`, or when this object or the process ends.
package final class FileLock {
  package enum Kind { case shared, exclusive }

  private let file: File

  package init(on file: File) { self.file = file }

  /// Runs `body` while holding the lock on a folder. Suspension by `C-z` is deferred meanwhile, because a suspended
  /// holder would block all other processes.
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

  /// Runs `body` while holding the lock that `open` returns.
  /// - Parameter open: Called anew for each try, since the file may be replaced during a wait.
  package static func holding<Value>(
    _ kind: Kind, on open: () throws -> FileLock, whileWaiting: (LockWait) throws -> Void, _ body: () throws -> Value
  ) throws -> Value {
    var lock = try open()
    var wait = LockWait(path: lock.file.path)
    while true {
      let result: Value? = try JobControl.deferringSuspension {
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

  /// Takes the lock if it is free, and returns whether it did.
  package func attempt(_ kind: Kind) throws(SystemError) -> Bool {
    do {
      try systemCall("lock", file.path) { flock(file.descriptor, (kind == .shared ? LOCK_SH : LOCK_EX) | LOCK_NB) }
      return true
    } catch {
      if error.code == EWOULDBLOCK { return false }
      throw error
    }
  }

  /// Waits for the lock and takes it. It throws after `limit`, so that a suspended holder cannot block others forever.
  package func acquire(_ kind: Kind, within limit: Duration) throws(SystemError) {
    var wait = LockWait(path: file.path)
    while try !attempt(kind) {
      if wait.length > limit { throw SystemError("lock (another process holds it)", file.path, code: ETIMEDOUT) }
      wait.pause()
    }
  }

  /// Takes the lock, however long that takes.
  /// - Parameter willWait: Runs first if another process holds the lock.
  package func acquire(_ kind: Kind = .exclusive, willWait: () -> Void = {}) throws(SystemError) {
    guard try !attempt(kind) else { return }
    willWait()
    try systemCall("lock", file.path) { flock(file.descriptor, kind == .shared ? LOCK_SH : LOCK_EX) }
  }

  package func release() { flock(file.descriptor, LOCK_UN) }
}
