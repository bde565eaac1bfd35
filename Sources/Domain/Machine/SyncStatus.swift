/// Where sync stands, as far as this machine knows without asking the remote.
package struct SyncStatus: Equatable, Sendable {
  package enum Phase: String, CaseIterable, Sendable {
    /// No remote is set.
    case local
    case off, synced, syncing, offline, error
  }

  package var phase: Phase = .local
  /// The remote's address, with any credentials removed.
  package var remote: String?
  /// Changes made here that the remote does not have yet.
  package var waitingChanges: Int = 0
  package var problem: String?
  package var lastRound: Timestamp?
  package var lastSuccess: Timestamp?
  package var renumbered: [Renumbering] = []

  package init() {}

  /// Returns the status as rows of labels and values, for display.
  package func facts(at now: Timestamp) -> [(label: String, value: String)] {
    guard let remote else { return [("Status", "No remote is set, so this machine works alone.")] }
    let always = [
      ("Status", headline), ("Remote", remote), ("Last sync", lastSuccess?.age(at: now) ?? "never"),
      ("Waiting", waitingChanges.counting("change")),
    ]
    let numbers = renumbered.enumerated().map { ($0.offset == 0 ? "Renumbered" : "", $0.element.text) }
    return always + (problem.map { [("Problem", $0)] } ?? []) + numbers
  }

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
