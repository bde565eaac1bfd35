import JSONKit

/// One write to one task or project. It is the unit of storage, history and sync, and is never altered.
///
/// A task is nothing but its changes: `TaskRecord` applies them in the order of their clocks. So two machines agree
/// as soon as they hold the same changes, in whatever order those arrived.
package struct Change: Sendable {
  package enum Subject: Hashable, Sendable {
    case task(UUID)
    case project(UUID)
    /// A subject that only a later version knows. Its changes are still stored and synced.
    case unknown
  }

  /// The subject, with those of its new values that this version can read.
  package enum Content: Sendable {
    case task(UUID, [TaskField])
    case project(UUID, [ProjectField])
    case unknown

    package var subject: Subject {
      switch self {
      case .task(let id, _): .task(id)
      case .project(let id, _): .project(id)
      case .unknown: .unknown
      }
    }
  }

  package static let clockRange: Range<Int> = 0..<1 << 60

  package private(set) var id: UUID
  /// A hybrid logical clock stamp: later than every change to its subject that the author's machine had seen.
  package private(set) var clock: Int
  package let date: Timestamp
  package let author: Author
  package let content: Content
  package private(set) var comment: String?
  /// Earlier changes, by id, whose display numbers the task gives up.
  package let revokedGrants: [UUID]
  package let context: ChangeContext
  /// The JSON that the change was parsed from. It is written out unaltered, so keys from later versions are not lost.
  var received: JSON?
  /// The first error that was found while parsing the change. The invalid value is ignored.
  package internal(set) var flaw: FormatError?

  package init(
    id: UUID = UUID(), clock: Int, date: Timestamp, author: Author, content: Content, comment: String? = nil,
    revokedGrants: [UUID] = [], context: ChangeContext = ChangeContext()
  ) {
    self.id = id
    self.clock = clock
    self.date = date
    self.author = author
    self.content = content
    self.comment = comment
    self.revokedGrants = revokedGrants
    self.context = context
  }

  /// Returns the clock for a new change: the time in microseconds, or `latest + 1` if that is higher.
  package static func clock(after latest: Int, at now: Timestamp) -> Int { max(latest + 1, now.milliseconds * 1000) }

  /// Returns a copy of this change with a new id and the given clock.
  package func restamped(clock: Int) -> Change {
    var copy = self
    copy.id = UUID()
    copy.clock = clock
    var members = received?.object
    members?["id"] = JSON(copy.id)
    members?["clock"] = .int(clock)
    copy.received = members.map(JSON.object)
    return copy
  }

  /// Returns a copy for reading, with another comment.
  package func withComment(_ text: String?) -> Change {
    var copy = self
    copy.comment = text
    return copy
  }

  package var subject: Subject { content.subject }

  package var taskID: UUID? {
    guard case .task(let id, _) = content else { return nil }
    return id
  }

  package var taskFields: [TaskField] {
    guard case .task(_, let fields) = content else { return [] }
    return fields
  }

  var projectFields: [ProjectField] {
    guard case .project(_, let fields) = content else { return [] }
    return fields
  }

  /// The display number that this change gives its task.
  package var grantedNumber: Int? {
    for case .number(let number) in taskFields { return number }
    return nil
  }

  /// Whether it sets a field of this kind.
  package func sets(_ kind: TaskField.Kind) -> Bool { taskFields.contains { $0.kind == kind } }

  package var touchesNumber: Bool { grantedNumber != nil || !revokedGrants.isEmpty }
  package var createsTask: Bool { sets(.created) }
}

extension Change: Equatable {
  package static func == (left: Change, right: Change) -> Bool { left.id == right.id && left.json == right.json }
}

package typealias NumberGrant = (changeID: UUID, number: Int)

extension [Change] {
  /// The number grants among one task's changes that have not been released. In merge order, the first gives the task
  /// its number.
  package var numberGrants: [NumberGrant] {
    let released = flatMap(\.revokedGrants)
    return filter { !released.contains($0.id) }.compactMap { change in change.grantedNumber.map { (change.id, $0) } }
  }

  /// The changes in the order in which they are applied: sorted by clock and then by id, without duplicates.
  package var inMergeOrder: [Change] {
    guard count > 1 else { return self }
    var result: [Change] = []
    for change in sorted(by: { ($0.clock, $0.id) < ($1.clock, $1.id) }) where result.last?.id != change.id {
      result.append(change)
    }
    return result
  }
}

/// A function that calls `take` with one change at a time, so that they need not all fit in memory.
package typealias ChangeSource = (_ take: (Change) throws -> Void) throws -> Void
