import GitHubKit
import TransitDomain

/// What to do next with an open pull request that the user has approved. Only one case merges.
enum PullRequestVerdict {
  /// Something that the task's agent can put right.
  enum Fault {
    case failed([PullRequestStatus.Check])
    case conflict, behind
  }

  case merge
  case wait(PullRequestNews.Standing)
  /// It should pass by itself within minutes. If it does not, the user is told. The text follows "Pull request #7".
  case waitBriefly(PullRequestNews.Standing, then: PullRequestNews.Standing = .trouble, String)
  case tell(String)
  case sendBack(Fault)
  /// Its head is not the commit that the user has approved.
  case otherHead

  init(_ status: PullRequestStatus, of pullRequest: PullRequest, approval: PullRequest.Approval) {
    if status.base != pullRequest.base {
      self = .tell("no longer goes into \(pullRequest.base). Change that back on GitHub, or merge it there.")
    } else if status.head != approval.version.commit {
      self = .otherHead
    } else if status.readiness == .conflicting {
      self = .sendBack(.conflict)
    } else {
      self = Self.ofChecks(in: status, needsNone: approval.needsNoChecks) ?? Self.of(status.readiness)
    }
  }

  /// Returns nil if the checks have passed.
  private static func ofChecks(in status: PullRequestStatus, needsNone: Bool) -> PullRequestVerdict? {
    guard status.hasAllChecks else { return .waitBriefly(.checks, "has checks that could not be read.") }
    let checks = status.checks
    if case let failed = checks.filter({ $0.outcome == .failed }), !failed.isEmpty { return .sendBack(.failed(failed)) }
    if checks.contains(where: { $0.outcome == .running }) { return .wait(.checks) }
    for check in checks {
      if case .undecided(let word) = check.outcome {
        return .tell("has the check \(check.name.quoted), which has no result (\(word)). See to it on GitHub.")
      }
      if check.outcome == .missing {
        return .waitBriefly(.checks, "needs the check \(check.name.quoted), which has not begun.")
      }
    }
    guard checks.isEmpty, !needsNone else { return nil }
    return .waitBriefly(
      .firstCheck, then: .noChecks, "has no checks. If the repository runs none, merge the task again to go ahead.")
  }

  private static func of(_ readiness: PullRequestStatus.Readiness) -> PullRequestVerdict {
    switch readiness {
    case .ready: .merge
    case .conflicting: .sendBack(.conflict)
    case .behind: .sendBack(.behind)
    case .awaitingReview: .wait(.review)
    case .draft: .tell("has been made a draft. Mark it as ready on GitHub.")
    case .other(let word):
      .waitBriefly(.github, "has no failing check, but GitHub does not allow the merge (\(word)). See why on GitHub.")
    }
  }
}
