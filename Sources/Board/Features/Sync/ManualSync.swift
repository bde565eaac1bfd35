import TransitDomain

/// The round of sync that the user asked for with a key.
struct ManualSync: Sendable {
  var isRunning: Bool = false

  /// The directives that start a round.
  static var start: [Directive] { [.updateFeatures { $0.manualSync.isRunning = true }, .effect(.syncNow)] }
}

extension App {
  /// Says how the user's round of sync ended, and whether sync renumbered tasks.
  ///
  /// Precondition: the context still holds the previous status.
  mutating func announceSyncResult(_ sync: SyncStatus) {
    let old = context.data.sync
    if context.features.manualSync.isRunning, sync.lastRound != old.lastRound || sync.phase == .off {
      context.features.manualSync.isRunning = false
      if let problem = sync.problem {
        footer.showError(problem, at: context.now)
      } else {
        footer.say("Synced.", at: context.now)
      }
    }
    if context.hasLoaded, stack.layers.count == 1, sync.renumbered != old.renumbered, !sync.renumbered.isEmpty {
      let count = sync.renumbered.count.counting("task")
      footer.say("Sync renumbered \(count). \(context.key(.syncDetails)) lists old and new.", at: context.now)
    }
  }
}
