extension TaskSummary {
  /// How its pull request stands, in sentences that hold nobody else's words. It is nil if there is nothing to say.
  package var pullRequestSentence: String? {
    guard let pullRequest, pullRequest.state == .open ? !isMerged : work.code.merge == nil && status != .abandoned
    else { return nil }
    let name = "Pull request " + pullRequest.label
    if pullRequest.state == .closed { return name + " was closed without merging." }
    if wasMergedWhileSentBack, !status.isTerminal {
      return name + " was merged after you had sent the task back. What the agent does now needs another."
    }
    if pullRequest.state == .merged {
      return name + " was merged, but \(pullRequest.base) does not have all of the task's work. The rest needs another."
    }
    guard isWatchedOnGitHub else { return name + " was left open, and Transit no longer follows it." }
    if let trouble = work.news?.trouble, pullRequestStanding?.needsUser == true { return name + " " + trouble }
    if !unseenFeedback.isEmpty { return "\(name) has \(unseenFeedback.count.counting("new comment"))." }
    if pullRequestApproval != nil { return "\(name) is waiting for \((pullRequestStanding ?? .github).object)." }
    return name + (status == .readyForReview ? " is open, and waits for your review." : " is open.")
  }

  /// The few words on its card, such as `#7 checks`. It is nil unless the task waits for its pull request.
  package func pullRequestBadge(at now: Timestamp) -> String? {
    guard let pullRequest, pullRequestApproval != nil else { return nil }
    guard work.news?.isOld(at: now) == false else {
      return pullRequest.label + " " + (work.news?.date.map { "as of " + $0.shortAge(at: now) } ?? "no news")
    }
    return pullRequest.label + " " + (pullRequestStanding ?? .github).word
  }
}

extension PullRequestNews.Standing {
  fileprivate var word: String {
    switch self {
    case .checks, .firstCheck: "checks"
    case .review: "reviewers"
    case .otherMachine: "elsewhere"
    case .fetch: "merged"
    case .github, .comments, .noChecks, .trouble: "GitHub"
    }
  }

  fileprivate var object: String {
    switch self {
    case .checks: "its checks"
    case .firstCheck: "its checks to begin"
    case .review: "a review on GitHub"
    case .otherMachine: "another of your machines to take the next step"
    case .fetch: "its merge to be fetched"
    case .github, .comments, .noChecks, .trouble: "GitHub"
    }
  }
}

extension [Feedback] {
  /// The comments as quotations, for a note that the user sends to an agent.
  package var note: String {
    map { comment in
      let lead = comment.author + (comment.asksForChanges ? " asks for changes" : " wrote on the pull request")
      let quoted = comment.text.unlessBlank?.lines.map { "\n> " + $0 }.joined()
      return lead + (comment.place.map { ", at " + $0 } ?? "") + (quoted.map { ":" + $0 } ?? ".")
    }.joined(separator: "\n\n")
  }
}
