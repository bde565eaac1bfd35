import JSONKit
import SystemKit
import TransitApplication

/// The calls that are waiting, each on a thread of its own, so that the server goes on answering.
struct Waits {
  private struct Waiting {
    let request: JSON
    /// Closing it ends the wait.
    var switchOff: File?
    var isCancelled: Bool = false
  }

  private static let limit: Int = 64

  private let mailbox: Mailbox<(serial: Int, response: JSON)>
  private var waiting: [Int: Waiting] = [:]
  private var serial: Int = 0

  init() throws { mailbox = try Mailbox() }

  /// Becomes readable when a wait has ended.
  var file: File { mailbox.file }

  /// False if there is no room for one more.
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
    waiting[serial] = Waiting(request: request, switchOff: pipe.writer)
    return true
  }

  mutating func cancel(_ request: JSON) {
    for (serial, wait) in waiting where wait.request == request {
      waiting[serial] = Waiting(request: request, switchOff: nil, isCancelled: true)
    }
  }

  /// A cancelled call gets no response.
  mutating func takeResponses() -> [JSON] {
    mailbox.take().filter { waiting.removeValue(forKey: $0.serial)?.isCancelled == false }.map(\.response)
  }

  /// Ends all waits, and lets any that is writing finish.
  mutating func finish() -> [JSON] {
    for serial in waiting.keys { waiting[serial]?.switchOff = nil }
    var responses: [JSON] = []
    while !waiting.isEmpty {
      _ = Deadline.wait(reading: [file], until: nil)
      responses += takeResponses()
    }
    return responses
  }
}
