import TransitApplication
import TransitDomain

/// The requests that are waiting or running.
///
/// Each lane runs one request at a time, in the order that they were made. A read is dropped if its view closes or asks
/// again, but a write is never dropped. The queue also decides whether keys should wait for a result, and when the
/// store has become so slow that they should not.
struct RequestQueue {
  struct Entry {
    let id: Int
    let request: Request
    /// The id of the view that made the request, or nil if the app made it.
    let requester: Int?
    let made: Timestamp
    var started: Timestamp?
    /// Whether its result is no longer wanted.
    var isStale: Bool = false

    var due: Timestamp { request.timing == .afterPause ? made.adding(milliseconds: RequestQueue.pause) : made }
  }

  /// The milliseconds without a new request that count as a pause in the typing.
  static let pause: Int = 80
  /// The milliseconds after which the store counts as slow. The board then says so, and keys stop waiting for results.
  static let slowThreshold: Int = 1000

  private(set) var entries: [Entry] = []
  private var lastID: Int = 0
  /// The process that holds the lock that the running job is waiting for.
  private(set) var lockHolder: String?

  var writes: [Entry] { entries.filter(\.request.isWrite) }
  var isStoreBusy: Bool { entries.contains { $0.request.lane == .store } }

  mutating func add(_ request: Request, for requester: Int?, at now: Timestamp) {
    var request = request
    if !request.isWrite {
      func asksTheSame(_ entry: Entry) -> Bool { entry.requester == requester && entry.request.kind == request.kind }
      let replaced = entries.first { asksTheSame($0) && $0.started == nil }
      if request.timing == .refresh, let replaced { request.timing = replaced.request.timing }
      drop(where: asksTheSame, runningToo: request.timing != .refresh)
    }
    lastID += 1
    entries.append(Entry(id: lastID, request: request, requester: requester, made: now))
  }

  /// Drops the reads that match. One that is already running finishes, but its result is ignored. Writes are kept.
  mutating func drop(where isUnwanted: (Entry) -> Bool, runningToo: Bool = true) {
    entries.removeAll { !$0.request.isWrite && $0.started == nil && isUnwanted($0) }
    for index in entries.indices where runningToo && !entries[index].request.isWrite && isUnwanted(entries[index]) {
      entries[index].isStale = true
    }
  }

  /// Marks the requests that can start now as running, and returns their jobs.
  mutating func start(at now: Timestamp, knowing known: Overview.Revision?) -> [Job] {
    var jobs: [Job] = []
    for lane in Request.Lane.allCases where running(in: lane) == nil {
      // A clock that was set back must not keep a request waiting.
      let next = entries.firstIndex { $0.request.lane == lane && !($0.made..<$0.due).contains(now) }
      guard let next else { continue }
      entries[next].started = now
      jobs.append(Job(id: entries[next].id, request: entries[next].request, known: known))
    }
    return jobs
  }

  mutating func finish(_ id: Int) -> Entry? {
    guard let index = entries.firstIndex(where: { $0.id == id }) else { return nil }
    if entries[index].request.lane == .store { lockHolder = nil }
    return entries.remove(at: index)
  }

  mutating func noteWait(for holder: String) {
    if running(in: .store) != nil { lockHolder = holder }
  }

  func isSlow(at now: Timestamp) -> Bool {
    guard let started = running(in: .store)?.started else { return false }
    return lockHolder != nil || abs(now - started) >= Self.slowThreshold
  }

  /// Whether the next key should wait for a result that is about to come.
  func holdsKeys(at now: Timestamp) -> Bool {
    !isSlow(at: now)
      && entries.contains { $0.request.timing == .beforeNextKey && $0.request.lane == .store && !$0.isStale }
  }

  /// Returns the next time at which a request becomes due or the store starts to count as slow.
  func nextChange(after now: Timestamp) -> Timestamp? {
    let moments = entries.map { $0.started?.adding(milliseconds: Self.slowThreshold) ?? $0.due }
    return moments.filter { $0 > now }.min()
  }

  private func running(in lane: Request.Lane) -> Entry? {
    entries.first { $0.request.lane == lane && $0.started != nil }
  }
}
