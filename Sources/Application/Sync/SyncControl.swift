import TransitDomain
import TransitStore
import TransitSync

/// What the user can do about sync: run it, switch it on and off, and choose the remote.
package struct SyncControl: Sendable {
  /// The result of a sync or of a change of the remote.
  package struct Outcome: Sendable {
    package enum Kind: Equatable, Sendable {
      case synced
      case joined(remote: String)
      case forgotRemote
      case noRemote
    }

    package let kind: Kind
    package var summary: SyncSummary = SyncSummary()
    /// The names that several projects share now that other machines' projects have arrived.
    package var sharedProjectNames: [String] = []
  }

  let service: SyncService
  let projects: ProjectService
  let mergeWatch: MergeWatch

  /// Says how sync is doing, without contacting the remote.
  package func status() throws(TransitError) -> SyncStatus { try service.status() }

  /// Syncs now, whatever the schedule says.
  package func syncNow() throws(TransitError) -> Outcome {
    guard try service.settings.load().remote != nil else {
      // Tasks may still wait for numbers, if the remote was taken out of the settings by hand.
      try service.forgetRemote()
      return Outcome(kind: .noRemote)
    }
    try mergeWatch.publish()
    let summary = try service.syncNow()
    try mergeWatch.tasks.settleSteps()
    return try outcome(.synced, of: summary)
  }

  /// Checks that a remote can be read and written, saves it, and syncs with it.
  package func join(_ url: String) throws(TransitError) -> Outcome {
    let summary = try service.setUp(url)
    return try outcome(.joined(remote: service.status().remote ?? "the remote"), of: summary)
  }

  /// Stops syncing and removes the remote from the settings. All tasks stay on this machine.
  package func forgetRemote() throws(TransitError) -> Outcome {
    try service.forgetRemote()
    return Outcome(kind: .forgotRemote)
  }

  package func setEnabled(_ isEnabled: Bool) throws(TransitError) { try service.setEnabled(isEnabled) }

  /// Does the work of the background process that Transit starts for itself.
  /// - Parameter reason: The word that Transit passed to that process.
  package func runInBackground(reason: String?) throws {
    try service.run(reason.flatMap(SyncTrigger.init(rawValue:)) ?? .userRequest)
  }

  private func outcome(_ kind: Outcome.Kind, of summary: SyncSummary) throws(TransitError) -> Outcome {
    let all = summary.pulled > 0 ? try projects.active() : []
    let secondsOfAName = all.filter { all.named($0.name).dropFirst().first == $0 }
    return Outcome(kind: kind, summary: summary, sharedProjectNames: secondsOfAName.map(\.name))
  }
}
