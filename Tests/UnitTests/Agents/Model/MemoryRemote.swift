import TransitDomain

@testable import TransitSync

/// A remote that keeps its changes in memory, for tests that need thousands of rounds. The rounds themselves are real.
final class MemoryRemote: Remote {
  private var changes: [Change] = []
  private var head: RemoteHead?

  func pull(since known: RemoteHead?) -> Pull {
    let fresh = changes.dropFirst(known.flatMap { Int($0.commit) } ?? 0)
    return Pull(head: head, isComplete: known == nil) { take in try fresh.forEach(take) }
  }

  func push(_ source: @escaping ChangeSource, counter: Int, onto parent: RemoteHead?) throws -> PushResult {
    guard parent == head else { return .overtaken(reason: "another push came first") }
    try source { changes.append(try Change(json: $0.json)) }
    let next = RemoteHead(commit: String(changes.count), counter: counter)
    head = next
    return .accepted(next)
  }
}
