import Dispatch
import Synchronization
import SystemKit

/// Waits until a condition holds. The limit only ends a test that has already failed.
package func eventually(
  _ what: @autoclosure () throws -> String, limit: Duration = .seconds(60), _ condition: () throws -> Bool
) throws {
  let deadline = Deadline(after: limit)
  while try !condition() {
    guard !deadline.hasPassed else { throw TestFailure("Gave up waiting for \(try what())") }
    Deadline(after: .milliseconds(15)).sleep()
  }
}

/// Runs `body` on `count` threads at once, and returns the results in order.
package func together<Value: Sendable>(_ count: Int, _ body: @escaping @Sendable (Int) throws -> Value) throws
  -> [Value]
{
  let results = Shared([Result<Value, any Error>?](repeating: nil, count: count))
  let group = DispatchGroup()
  for index in 0..<count {
    // A serial queue of its own always gets a thread, however few cores there are.
    DispatchQueue(label: "together").async(group: group) {
      let result = Result { try body(index) }
      results.update { $0[index] = result }
    }
  }
  group.wait()
  return try results.value.compactMap { try $0?.get() }
}

/// A value that closures on any thread can share.
package final class Shared<Value: Sendable>: Sendable {
  private let storage: Mutex<Value>

  package init(_ value: Value) { storage = Mutex(value) }

  package var value: Value { storage.withLock { $0 } }

  package func update(_ change: (inout Value) -> Void) { storage.withLock { change(&$0) } }
}
