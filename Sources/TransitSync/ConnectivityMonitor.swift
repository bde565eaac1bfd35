import SystemKit
import TransitCore

/// Checks the remote in the background for as long as something waits on it: a board, a `wait` or an MCP server.
///
/// Each check is a round, so it also pulls changes and promotes waiting tasks. The schedule goes by the saved state
/// of the last round, so several monitors on one machine do not multiply the traffic.
package struct ConnectivityMonitor {
  private let sync: SyncService
  private var launched: Timestamp?

  package init(_ sync: SyncService) { self.sync = sync }

  /// Milliseconds from the start of one round to the next. Refusals back off far, as hosts ban repeated bad logins.
  package static func interval(after failure: SyncFailure.Kind?, count: Int) -> Int {
    guard let failure else { return 6000 }
    return min(1000 << min(count, 10), failure == .refused ? 300_000 : 8000)
  }

  package mutating func checkNow() {
    launched = sync.store.now()
    sync.syncInBackground()
  }

  /// Starts a check if one is due, and returns when to call again. Nil while there is no remote to contact.
  @discardableResult
  package mutating func tick() -> Deadline? {
    guard let remote = try? sync.settings.load().activeRemote else { return nil }
    let state = SyncState(for: remote, in: sync.store.places)
    let now = sync.store.now()
    let interval = Self.interval(after: state.failure?.kind, count: state.failures)
    // A start in the future means that the clock was set back.
    let elapsed = [launched, state.attempted].compactMap { $0.map { now - $0 } }.filter { $0 >= 0 }.min() ?? interval
    guard elapsed >= interval else { return Deadline(after: .milliseconds(interval - elapsed)) }
    checkNow()
    return Deadline(after: .milliseconds(interval))
  }
}
