import TransitDomain

/// When the remote may be contacted next, so that no host has cause to ban this machine and no other machine starves.
/// All lengths are in milliseconds.
package struct SyncSchedule: Sendable {
  /// Failed rounds in a row, of which the last ended at `time`.
  package struct Setback: Sendable {
    let kind: SyncFailure.Kind
    let count: Int
    let time: Timestamp

    package init(_ kind: SyncFailure.Kind, count: Int, at time: Timestamp) {
      self.kind = kind
      self.count = count
      self.time = time
    }

    fileprivate var pause: Int {
      let steps = min(max(count, 1), 10) - 1
      return switch kind {
      case .offline: min(2000 << steps, 8000)
      case .failed: min(2000 << steps, 60_000)
      case .barred, .refused: min(15_000 << (2 * steps), 300_000)
      }
    }
  }

  /// Between checks while the person is about. Five of them take more than the 30 seconds in which firewalls allow six.
  package static let quickChecks: Int = 7000
  package static let slowChecks: Int = 65_000
  /// How long after the last sign of life the checks stay quick.
  private static let attention: Int = 600_000

  /// Those that apply to this process.
  package var setbacks: [Setback] = []
  /// When the last round started.
  package var attempted: Timestamp?
  package var pushes: PushLog = PushLog()
  private let now: Timestamp

  package init(at now: Timestamp) { self.now = now }

  /// Whether the remote has turned this process away lately.
  var isTurnedAway: Bool { retry(after: [.barred, .refused]) > now }
  var isBarred: Bool { retry(after: [.barred]) > now }

  /// - Parameter needsImmediatePush: Whether someone may be waiting for one of the changes.
  package func nextPush(needsImmediatePush: Bool) -> Timestamp {
    let retry = retry(
      after: needsImmediatePush ? [.barred, .refused, .failed] : [.barred, .refused, .failed, .offline])
    let pauses = pushes.pauses(needsImmediatePush: needsImmediatePush, at: now).map {
      end(of: $0.length, from: $0.start)
    }
    return pauses.reduce(retry, max)
  }

  /// - Parameter touched: When the person last did something here.
  package func nextCheck(touched: Timestamp) -> Timestamp {
    let isAttended = [touched, pushes.last].contains { end(of: Self.attention, from: $0) > now }
    // A remote that is away is tried as soon as its pause ends.
    let quick = setbacks.isEmpty ? Self.quickChecks : 0
    return max(
      end(of: isAttended ? quick : Self.slowChecks, from: attempted),
      retry(after: [.barred, .refused, .failed, .offline]))
  }

  /// `now` if that span is over, or starts in the future, which means that the clock was set back.
  func end(of length: Int, from start: Timestamp?) -> Timestamp {
    guard let start, (0..<length).contains(now - start) else { return now }
    return start.adding(milliseconds: length)
  }

  private func retry(after kinds: [SyncFailure.Kind]) -> Timestamp {
    setbacks.filter { kinds.contains($0.kind) }.map { end(of: $0.pause, from: $0.time) }.reduce(now, max)
  }
}
