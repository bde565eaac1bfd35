import Glibc
import Synchronization

/// Carries values from any thread to a `poll` loop, in order.
package final class Mailbox<Item: Sendable>: Sendable {
  /// Becomes readable when there is something to take.
  package let file: File
  private let wakeUp: File
  private let items: Mutex<[Item]> = Mutex([])

  package init() throws(SystemError) {
    let pipe = try File.pipe()
    file = pipe.reader
    wakeUp = pipe.writer
    file.makeNonBlocking()
    wakeUp.makeNonBlocking()
  }

  package func post(_ item: Item) {
    items.withLock { $0.append(item) }
    // The write fails only if the pipe is full, and then the loop is awake already.
    var byte: UInt8 = 0
    _ = write(wakeUp.descriptor, &byte, 1)
  }

  package func take() -> [Item] {
    _ = try? file.read(upTo: 4096)
    return items.withLock { waiting in
      defer { waiting = [] }
      return waiting
    }
  }
}
