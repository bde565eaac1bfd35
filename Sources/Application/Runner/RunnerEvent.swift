import TransitDomain

/// Something that the runner has done or noticed.
package enum RunnerEvent: Sendable {
  /// Why the runner starts nothing, although there is work.
  package enum Halt: Equatable, Sendable {
    case reviews(Int)
    case usageLimit(task: String)
    case failures(Int)
  }

  /// Why the runner passes a queued task over.
  package enum Skip: Equatable, Sendable {
    case queuedByAgent
    case blocked([Prerequisites.Link])
    case cannotStart(TransitError)
  }

  case started(StartService.Started)
  /// A started agent has handed over, asked, stopped or given up.
  case needsUser(InboxItem)
  case cleanedUp(CleanUpOutcome)
  case skipped([TaskSummary], Skip)
  case halted(Halt)
  /// Nothing is working, and nothing more can start.
  case idle
}
