import TransitDomain

/// Decides when this machine may next contact the remote.
///
/// It is a pure value, built from the saved `SyncState` and the current time, so all processes on a machine reach the
/// same answer. It applies three limits, so that no host has cause to ban this machine and no other machine is starved:
///
/// - After a failure, a `Backoff` delays the next attempt. The delay grows with each failure in a row.
/// - `PushLog` limits how often routine changes are pushed.
/// - Checks for new changes are frequent while the user is active, and rare otherwise.
///
/// All lengths are in milliseconds.
package struct SyncSchedule: Sendable {
  /// The delay that follows `count` failed rounds in a row, the last of which ended at `time`.
  package struct Backoff: Sendable {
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
      case .failed, .newer: min(2000 << steps, 60_000)
      case .barred, .refused: min(15_000 << (2 * steps), 300_000)
      }
    }
  }

  /// The time between checks while the user is active. Some firewalls block the sixth connection in 30 seconds, and
  /// this stays below that.
  package static let quickChecks: Int = 7000
  package static let slowChecks: Int = 65_000
  /// How long the checks stay quick after the user's last action or this machine's last push.
  private static let activeTime: Int = 600_000

  /// The back-offs that apply to this process.
  package var backoffs: [Backoff] = []
  /// When the last round started.
  package var attempted: Timestamp?
  package var pushes: PushLog = PushLog()
  private let now: Timestamp

  package init(at now: Timestamp) { self.now = now }

  /// Whether this process is still backing off because the remote refused a login or a push.
  var wasRefusedRecently: Bool { retry(after: [.barred, .refused]) > now }
  var isBarred: Bool { retry(after: [.barred]) > now }

  /// Returns the earliest time at which this machine may push.
  /// - Parameter needsImmediatePush: Whether someone may be waiting for one of the changes.
  package func nextPush(needsImmediatePush: Bool) -> Timestamp {
    let retry = retry(
      after: needsImmediatePush
        ? [.barred, .refused, .failed, .newer] : [.barred, .refused, .failed, .newer, .offline])
    let pauses = pushes.pauses(needsImmediatePush: needsImmediatePush, at: now).map {
      end(of: $0.length, from: $0.start)
    }
    return pauses.reduce(retry, max)
  }

  /// Returns the time at which the next check for new changes is due.
  /// - Parameter lastActivity: When the user last did something here.
  package func nextCheck(lastActivity: Timestamp) -> Timestamp {
    let isActive = [lastActivity, pushes.last].contains { end(of: Self.activeTime, from: $0) > now }
    // After a failure only the back-off applies, so that a remote that is back is noticed quickly.
    let quick = backoffs.isEmpty ? Self.quickChecks : 0
    return max(
      end(of: isActive ? quick : Self.slowChecks, from: attempted),
      retry(after: [.barred, .refused, .failed, .newer, .offline]))
  }

  /// Returns the end of a period, or `now` if it is over. A start in the future means that the clock was set back, and
  /// also gives `now`.
  func end(of length: Int, from start: Timestamp?) -> Timestamp {
    guard let start, (0..<length).contains(now - start) else { return now }
    return start.adding(milliseconds: length)
  }

  private func retry(after kinds: [SyncFailure.Kind]) -> Timestamp {
    backoffs.filter { kinds.contains($0.kind) }.map { end(of: $0.pause, from: $0.time) }.reduce(now, max)
  }
}
