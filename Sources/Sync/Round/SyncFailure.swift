import TransitDomain

/// Why a round did not finish. The kind decides how long to wait before the next one.
package struct SyncFailure: Error, Equatable, Sendable {
  package enum Kind: String, Sendable {
    /// The remote cannot be reached, which passes by itself.
    case offline
    /// The remote would not let us in. Hosts ban those who keep trying.
    case barred
    /// The remote let us in, and would not serve the repository or take the push.
    case refused
    /// Anything else: a wrong address, damaged or newer data, no git.
    case failed
  }

  package let kind: Kind
  package let problem: SyncProblem

  package init(_ kind: Kind, _ problem: SyncProblem) {
    self.kind = kind
    self.problem = problem
  }

  package var error: TransitError { .syncFailed(problem) }

  /// For a rejection that looks like a lost race, where the branch has not moved.
  static func rejectsEveryPush(_ reason: String) -> SyncFailure {
    SyncFailure(.refused, .pushAlwaysRejected(gitOutput: reason))
  }
}
