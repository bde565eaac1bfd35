import JSONKit

/// One immutable write to one task or project: the unit of storage, history and sync.
package struct Change: Equatable, Sendable {
  package enum Subject: Hashable, Sendable {
    case task(UUID)
    case project(UUID)
    /// Something that only a later version knows. It is kept and synced.
    case unknown
  }

  package static let clockRange: Range<Int> = 0..<1 << 60

  package let id: UUID
  /// A hybrid logical clock stamp: later than every change that the author's machine had seen.
  package let clock: Int
  package let date: Timestamp
  package let author: Author
  package let subject: Subject
  package let assignments: [Assignment]
  package let comment: String?
  /// Earlier changes, by id, whose display numbers the task gives up.
  package let releases: [UUID]
  /// Keys that this version does not know.
  package let unknown: JSONObject

  package init(
    id: UUID = UUID(), clock: Int, date: Timestamp, author: Author, subject: Subject, assignments: [Assignment],
    comment: String? = nil, releases: [UUID] = [], unknown: JSONObject = [:]
  ) {
    self.id = id
    self.clock = clock
    self.date = date
    self.author = author
    self.subject = subject
    self.assignments = assignments
    self.comment = comment
    self.releases = releases
    self.unknown = unknown
  }

  /// The stamp for a new change: the time in microseconds, or else one past the latest stamp seen.
  package static func clock(after latest: Int, at now: Timestamp) -> Int { max(latest + 1, now.milliseconds * 1000) }

  package var taskID: UUID? { if case .task(let id) = subject { id } else { nil } }

  /// The display number that this change gives its task.
  package var claimedNumber: Int? {
    for case .number(let number) in assignments { return number }
    return nil
  }

  package var touchesNumber: Bool { claimedNumber != nil || !releases.isEmpty }

  package var createsTask: Bool {
    assignments.contains { if case .created = $0 { true } else { false } }
  }
}

extension [Change] {
  /// Those of one task's changes that give it a number which none of them releases. In merge order, the first counts.
  package var standingClaims: [Change] {
    let released = flatMap(\.releases)
    return filter { $0.claimedNumber != nil && !released.contains($0.id) }
  }

  /// By clock, then id, each change once.
  package var inMergeOrder: [Change] {
    guard count > 1 else { return self }
    var result: [Change] = []
    for change in sorted(by: { ($0.clock, $0.id) < ($1.clock, $1.id) }) where result.last?.id != change.id {
      result.append(change)
    }
    return result
  }
}
