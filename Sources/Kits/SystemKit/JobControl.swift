import Glibc

/// Keeps the shell from suspending this process while it holds a lock.
enum JobControl {
  /// Each thread that must not be suspended holds this for reading. The thread that allows suspension holds it for
  /// writing.
  nonisolated(unsafe) private static let gate: UnsafeMutablePointer<pthread_rwlock_t> = {
    let gate = UnsafeMutablePointer<pthread_rwlock_t>.allocate(capacity: 1)
    pthread_rwlock_init(gate, nil)
    return gate
  }()

  /// Runs `body` without being suspended. A request to suspend takes effect when it returns.
  static func deferringSuspension<Value>(_ body: () throws -> Value) rethrows -> Value {
    try blocking([SIGTSTP, SIGTTIN, SIGTTOU]) {
      pthread_rwlock_rdlock(gate)
      defer { pthread_rwlock_unlock(gate) }
      return try body()
    }
  }

  /// Runs `body` once no thread defers suspension, and keeps any from starting to until it returns.
  static func allowingSuspension<Value>(_ body: () throws -> Value) rethrows -> Value {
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
