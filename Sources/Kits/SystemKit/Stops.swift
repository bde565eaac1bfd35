import Glibc

/// Keeps job control from stopping this process at a bad moment.
enum Stops {
  /// Held for reading by each thread that must not be stopped now, and for writing by the one that lets stops in.
  nonisolated(unsafe) private static let gate: UnsafeMutablePointer<pthread_rwlock_t> = {
    let gate = UnsafeMutablePointer<pthread_rwlock_t>.allocate(capacity: 1)
    pthread_rwlock_init(gate, nil)
    return gate
  }()

  /// A stop that comes while `body` runs takes effect when it returns.
  static func puttingOff<Value>(_ body: () throws -> Value) rethrows -> Value {
    try blocking([SIGTSTP, SIGTTIN, SIGTTOU]) {
      pthread_rwlock_rdlock(gate)
      defer { pthread_rwlock_unlock(gate) }
      return try body()
    }
  }

  /// Runs `body` once no other thread puts stops off, and keeps them from starting to.
  static func allowing<Value>(_ body: () throws -> Value) rethrows -> Value {
    pthread_rwlock_wrlock(gate)
    defer { pthread_rwlock_unlock(gate) }
    return try body()
  }

  /// Blocks signals on this thread while `body` runs.
  static func blocking<Value>(_ numbers: [Int32], _ body: () throws -> Value) rethrows -> Value {
    var blocked = sigset_t()
    var before = sigset_t()
    sigemptyset(&blocked)
    for number in numbers { sigaddset(&blocked, number) }
    pthread_sigmask(SIG_BLOCK, &blocked, &before)
    defer { pthread_sigmask(SIG_SETMASK, &before, nil) }
    return try body()
  }
}
