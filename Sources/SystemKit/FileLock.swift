import Glibc

/// An advisory lock on a file or directory. It ends with `release`, with this object or with the process.
package final class FileLock {
  package enum Kind { case shared, exclusive }

  private let file: File

  package init(on file: File) { self.file = file }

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
  package func acquire(_ kind: Kind, within limit: Duration = .seconds(120)) throws(SystemError) {
    let deadline = Deadline(after: limit)
    var pause = 200
    while try !attempt(kind) {
      if deadline.hasPassed { throw SystemError("lock (another process holds it)", file.path, code: ETIMEDOUT) }
      Deadline(after: .microseconds(Int.random(in: 100...pause))).sleep()
      pause = min(pause * 2, 8000)
    }
  }

  package func release() { flock(file.descriptor, LOCK_UN) }
}
