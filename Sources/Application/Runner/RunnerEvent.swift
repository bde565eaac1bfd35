import TransitDomain

/// Something that the runner has done or noticed.
package enum RunnerEvent: Sendable {
  /// Why the runner passes a queued task over.
  package enum Skip: Equatable, Sendable {
    case queuedByAgent
    case blocked([Prerequisites.Link])
    case cannotStart(TransitError)
    /// The agent that the task would get has reached a usage limit on another task.
    case usageLimit(agent: String, task: String)
    /// That agent has failed quickly several times in a row.
    case failures(agent: String, count: Int)
  }

  case started(StartService.Started)
  /// A started agent has handed over, asked, stopped or given up.
  case needsUser(InboxItem)
  case cleanedUp(CleanUpOutcome)
  case pullRequest(PullRequestService.Event)
  case skipped([TaskSummary], Skip)
  /// It starts nothing, because this many handoffs are waiting.
  case awaitsReviews(Int)
  /// Another runner on this machine was there first.
  case joined(process: Int)
  /// Nothing is working, and nothing more can start.
  case idle
}
