import Glibc
import Synchronization

package enum BackgroundThread {
  private final class Work {
    let body: @Sendable () -> Void

    init(_ body: @escaping @Sendable () -> Void) { self.body = body }
  }

  /// Runs `body` on a new thread. The thread blocks external signals, so that they still go to the main thread.
  package static func start(_ body: @escaping @Sendable () -> Void) throws(SystemError) {
    let work = Unmanaged.passRetained(Work(body))
    var thread = pthread_t()
    let code = JobControl.blocking(Signals.Signal.allCases.map(\.number)) {
      pthread_create(
        &thread, nil,
        { pointer in
          if let pointer { Unmanaged<Work>.fromOpaque(pointer).takeRetainedValue().body() }
          return nil
        }, work.toOpaque())
    }
    guard code == 0 else {
      work.release()
      throw SystemError("start", "a thread", code: code)
    }
    pthread_detach(thread)
  }

  /// Runs two functions at the same time, and returns their results once both have ended.
  package static func both<First: Sendable, Second>(
    _ first: @escaping @Sendable () throws -> First, _ second: () throws -> Second
  ) throws -> (First, Second) {
    let result = Mutex<Result<First, any Error>?>(nil)
    let finished = try File.pipe()
    try start { [writer = finished.writer] in
      let value = Result { try first() }
      result.withLock { $0 = value }
      _ = write(writer.descriptor, "1", 1)
    }
    let secondResult = Result { try second() }
    while true {
      _ = try finished.reader.read(upTo: 1)
      if let firstResult = result.withLock({ $0 }) { return try (firstResult.get(), secondResult.get()) }
    }
  }
}
