import SystemKit
import TransitDomain
import TransitStore

/// Checks the remote in the background for as long as something waits on it: a board, a `wait` or an MCP server.
///
/// Each check is a round, so it also pulls changes and promotes waiting tasks. The schedule goes by the saved state
/// of the last round, so several monitors on one machine do not multiply the traffic.
package struct ConnectivityMonitor {
  /// Set by the first monitor. An agent that waits again and again in one server is no sign of the user.
  private static let processStart: Timestamp = .current()

  private let sync: SyncService
  private var touched: Timestamp = Self.processStart
  private var launched: Timestamp?
  private var journalSize: Int?

  package init(_ sync: SyncService) { self.sync = sync }

  /// Notes that the user is there, which keeps the checks quick.
  package mutating func touch() { touched = sync.store.now() }

  package mutating func start(_ errand: SyncTrigger) {
    launched = sync.store.now()
    sync.syncInBackground(errand)
  }

  /// Starts a check if one is due, and returns when to call again. Nil while there is no remote to contact.
  @discardableResult
  package mutating func tick() -> Deadline? {
    guard let remote = try? sync.settings.load().activeRemote else { return nil }
    let state = SyncState(for: remote, in: sync.store.places)
    if state.backoffWithoutSSHAgent != nil, !state.lacksSSHAgent { pushForOthers() }
    let now = sync.store.now()
    let schedule = state.schedule(at: now)
    // A round that is under way has saved nothing yet.
    let isUnderWay = launched.map { $0 > state.attempted ?? Timestamp(milliseconds: 0) } ?? false
    let due = max(
      schedule.nextCheck(lastActivity: touched),
      schedule.end(of: SyncSchedule.quickChecks, from: isUnderWay ? launched : nil))
    if due <= now { start(.check) }
    // A write, or another process, may bring the next check forward.
    return Deadline(
      after: .milliseconds(due <= now ? SyncSchedule.quickChecks : min(due - now, SyncSchedule.quickChecks)))
  }

  /// Sends what processes have written that cannot log in.
  private mutating func pushForOthers() {
    let size = try? File(sync.store.places.journal).status().size
    if size != journalSize { sync.syncInBackground() }
    journalSize = size
  }
}
