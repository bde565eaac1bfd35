import TransitDomain

/// Why a round did not finish. The kind decides how long to wait before the next one.
package struct SyncFailure: Error, Equatable, Sendable {
  package enum Kind: String, Sendable {
    /// The remote cannot be reached. This is usually temporary.
    case offline
    /// The remote rejected the login. Retries must be rare, because hosts ban clients that keep trying.
    case barred
    /// The login worked, but the remote would not serve the repository or accept the push.
    case refused
    /// A later version of Transit has written to the remote.
    case newer
    /// Anything else: a wrong address, damaged data, no git.
    case failed
  }

  package let kind: Kind
  package let problem: SyncProblem

  package init(_ kind: Kind, _ problem: SyncProblem) {
    self.kind = kind
    self.problem = problem
  }

  package var error: TransitError { .syncFailed(problem) }

  /// Returns the failure for a push that is rejected as if another machine had pushed first, although the branch has
  /// not moved.
  static func rejectsEveryPush(_ reason: String) -> SyncFailure {
    SyncFailure(.refused, .pushAlwaysRejected(gitOutput: reason))
  }
}
