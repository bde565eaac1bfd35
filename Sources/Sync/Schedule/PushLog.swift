import JSONKit
import TransitDomain

/// What this machine has pushed lately. All lengths are in milliseconds.
package struct PushLog: Sendable {
  /// So many routine pushes in a minute go at once, and any more are `spacing` apart. That makes five a minute at most,
  /// which leaves room for a second try within the six that hosts ask for.
  private static let burst: Int = 2
  private static let spacing: Int = 15_000
  /// After pushing for this long without a break, a machine takes one, in which a slower machine can get in.
  private static let longestRun: Int = 20_000

  package private(set) var last: Timestamp?
  /// When the latest pushes ended that nobody was waiting for.
  private var routine: [Timestamp] = []
  private var runStart: Timestamp?
  private var breakLength: Int = 0

  package init() {}

  init(json: JSON) {
    last = json["last"].timestamp
    routine = json["routine"].array?.compactMap(\.timestamp) ?? []
    runStart = json["runStart"].timestamp
    breakLength = json["break"].int ?? 0
  }

  var json: JSON {
    [
      "last": JSON(last?.preciseText), "routine": .array(routine.map { .string($0.preciseText) }),
      "runStart": JSON(runStart?.preciseText), "break": .int(breakLength),
    ]
  }

  package mutating func note(from start: Timestamp, to end: Timestamp, isRoutine: Bool) {
    if last.map({ (0..<breakLength).contains(start - $0) }) != true { runStart = start }
    breakLength = min(max(4 * (end - start), 5000), 12_000)
    last = end
    if isRoutine { routine = (routine + [end]).suffix(Self.burst) }
  }

  /// The spans in which the next push has to wait.
  func pauses(needsImmediatePush: Bool, at now: Timestamp) -> [(start: Timestamp, length: Int)] {
    var pauses: [(start: Timestamp, length: Int)] = []
    if let last, let runStart, last - runStart >= Self.longestRun { pauses.append((last, breakLength)) }
    if !needsImmediatePush, let latest = routine.last, routine.count(where: { now - $0 < 60_000 }) >= Self.burst {
      pauses.append((latest, Self.spacing))
    }
    return pauses
  }
}
