import TransitCore

/// Where sync stands, as far as this machine knows without asking the remote.
package struct SyncStatus: Equatable, Sendable {
  package enum Phase: String, CaseIterable, Sendable {
    /// No remote is set.
    case local
    case off, synced, syncing, offline, error
  }

  package internal(set) var phase: Phase = .local
  /// Without credentials.
  package internal(set) var remote: String?
  /// Changes made here that the remote does not have yet.
  package internal(set) var waitingChanges: Int = 0
  package internal(set) var problem: String?
  package internal(set) var lastRound: Timestamp?
  package internal(set) var lastSuccess: Timestamp?
  package internal(set) var renumbered: [Renumbering] = []

  package init() {}

  /// A few words, for a status line.
  package var headline: String {
    let waiting = waitingChanges > 0 ? " · \(waitingChanges) waiting" : ""
    return switch phase {
    case .local: "no remote"
    case .off: "sync off"
    case .synced: "synced"
    case .syncing: "syncing"
    case .offline: "offline" + waiting
    case .error: "sync error" + waiting
    }
  }
}
