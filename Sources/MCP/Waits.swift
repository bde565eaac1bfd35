import JSONKit
import SystemKit
import TransitApplication

/// The calls that are waiting, each on a thread of its own, so that the server goes on answering.
struct Waits {
  private struct Waiting {
    let request: JSON
    /// The write end of a pipe. Setting it to nil closes the pipe, which ends the wait.
    var stopPipe: File?
    var isCancelled: Bool = false
  }

  private static let limit: Int = 64

  private let mailbox: Mailbox<(serial: Int, response: JSON)>
  private var waiting: [Int: Waiting] = [:]
  private var serial: Int = 0

  init() throws { mailbox = try Mailbox() }

  /// Becomes readable when a wait has ended.
  var file: File { mailbox.file }

  /// Runs `respond` on a new thread. Returns false if too many calls are waiting or the thread cannot be started.
  mutating func start(for request: JSON, until deadline: Deadline, _ respond: @escaping @Sendable (WaitLimit) -> JSON)
    -> Bool
  {
    guard waiting.count < Self.limit, let pipe = try? File.pipe() else { return false }
    serial += 1
    let limit = WaitLimit(until: deadline, interruption: pipe.reader)
    do {
      try BackgroundThread.start { [mailbox, serial] in mailbox.post((serial, respond(limit))) }
    } catch {
      return false
    }
    waiting[serial] = Waiting(request: request, stopPipe: pipe.writer)
    return true
  }

  mutating func cancel(_ request: JSON) {
    for (serial, wait) in waiting where wait.request == request {
      waiting[serial] = Waiting(request: request, stopPipe: nil, isCancelled: true)
    }
  }

  /// Returns the responses of the waits that have ended. A cancelled call gets no response.
  mutating func takeResponses() -> [JSON] {
    mailbox.take().filter { waiting.removeValue(forKey: $0.serial)?.isCancelled == false }.map(\.response)
  }

  /// Interrupts all waits, blocks until their threads have finished, and returns their responses.
  mutating func finish() -> [JSON] {
    for serial in waiting.keys { waiting[serial]?.stopPipe = nil }
    var responses: [JSON] = []
    while !waiting.isEmpty {
      _ = Deadline.wait(reading: [file], until: nil)
      responses += takeResponses()
    }
    return responses
  }
}
