import TransitApplication
import TransitDomain

/// The requests that wait or run. Each lane runs one at a time, in the order that they were made.
struct RequestQueue {
  struct Entry {
    let id: Int
    let request: Request
    /// The view that asked. Nil for the app itself.
    let requester: Int?
    let made: Timestamp
    var started: Timestamp?
    /// Whether its result is no longer wanted.
    var isStale: Bool = false

    var due: Timestamp { request.timing == .afterPause ? made.adding(milliseconds: RequestQueue.pause) : made }
  }

  /// Milliseconds that make a pause in the typing.
  static let pause: Int = 80
  /// Milliseconds after which the store counts as slow: the board says so, and keys stop waiting for results.
  static let slowThreshold: Int = 1000

  private(set) var entries: [Entry] = []
  private var lastID: Int = 0
  /// Who keeps the running job from the lock.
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

  /// Forgets reads. A write is never dropped.
  mutating func drop(where isUnwanted: (Entry) -> Bool, runningToo: Bool = true) {
    entries.removeAll { !$0.request.isWrite && $0.started == nil && isUnwanted($0) }
    for index in entries.indices where runningToo && !entries[index].request.isWrite && isUnwanted(entries[index]) {
      entries[index].isStale = true
    }
  }

  /// The jobs that can start now.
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

  /// When a request is due, or the store turns slow.
  func nextChange(after now: Timestamp) -> Timestamp? {
    let moments = entries.map { $0.started?.adding(milliseconds: Self.slowThreshold) ?? $0.due }
    return moments.filter { $0 > now }.min()
  }

  private func running(in lane: Request.Lane) -> Entry? {
    entries.first { $0.request.lane == lane && $0.started != nil }
  }
}
