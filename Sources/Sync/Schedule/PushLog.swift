import JSONKit
import TransitDomain

/// The recent pushes of this machine, from which `SyncSchedule` limits the next. All lengths are in milliseconds.
package struct PushLog: Sendable {
  /// This many routine pushes in a minute go out at once, and any more are `spacing` apart. That makes at most five a
  /// minute, which leaves room for one retry within the six that hosts ask for.
  private static let burst: Int = 2
  private static let spacing: Int = 15_000
  /// After pushing continuously for this long, a machine takes a break so that a slower machine can push.
  private static let longestRun: Int = 20_000

  package private(set) var last: Timestamp?
  /// The end times of the latest routine pushes, which are those that nobody was waiting for.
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

  /// Returns the periods during which the next push must wait.
  func pauses(needsImmediatePush: Bool, at now: Timestamp) -> [(start: Timestamp, length: Int)] {
    var pauses: [(start: Timestamp, length: Int)] = []
    if let last, let runStart, last - runStart >= Self.longestRun { pauses.append((last, breakLength)) }
    if !needsImmediatePush, let latest = routine.last, routine.count(where: { now - $0 < 60_000 }) >= Self.burst {
      pauses.append((latest, Self.spacing))
    }
    return pauses
  }
}
