/// A task's pull request on GitHub, as every machine knows it.
package struct PullRequest: Equatable, Sendable {
  package enum State: String, Sendable, StoredValue { case open, merged, closed }

  /// The user's word that a pull request may be merged. It holds for one handoff and one commit.
  package struct Approval: Equatable, Sendable {
    package let handoff: UUID
    package let version: CodeVersion
    package let machineID: String?
    /// Whether the user has been told that GitHub runs no checks on it, and wants it merged all the same.
    package var needsNoChecks: Bool = false

    package init(handoff: UUID, version: CodeVersion, machineID: String?) {
      self.handoff = handoff
      self.version = version
      self.machineID = machineID
    }
  }

  package let number: Int
  package let url: String
  /// The remote branch that it merges, whatever the task's branch is called by now.
  package let branch: String
  package let base: String
  package var state: State = .open

  package init(number: Int, url: String, branch: String, base: String) {
    self.branch = branch
    self.number = number
    self.url = url
    self.base = base
  }

  package var label: String { "#\(number)" }
  /// The id under which it is noted that the user has seen how it ended.
  var closingID: String { state.rawValue + " " + label }
}

extension PullRequest: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    number = try stored("number", \.number)
    url = try stored("url", \.url)
    branch = try stored("branch", \.branch)
    base = try stored("base", \.base)
    state = try stored("state", \.state)
  }
}

extension PullRequest.Approval: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    handoff = try stored("handoff", \.handoff)
    version = try stored("code", \.version)
    machineID = try stored("machineId", \.machineID)
    needsNoChecks = try stored("noChecks", \.needsNoChecks)
  }
}

extension TaskSummary {
  package var pullRequest: PullRequest? { work.storedCode?.pullRequest }
  package var openPullRequest: PullRequest? { pullRequest.flatMap { $0.state == .open ? $0 : nil } }

  /// Whether Transit asks GitHub about its pull request.
  package var isWatchedOnGitHub: Bool { openPullRequest != nil && status != .abandoned && !isDeleted }

  /// The approval under which its open pull request may be merged now.
  package var pullRequestApproval: PullRequest.Approval? { isWatchedOnGitHub ? currentApproval : nil }

  /// The comments on its pull request that the user has neither forwarded nor dismissed. While an agent has the task, they wait.
  package var unseenFeedback: [Feedback] {
    guard status == .readyForReview, let news = work.news else { return [] }
    return news.feedback.filter { !work.code.seenOnGitHub.contains($0.id) }
  }

  /// The ids of all that the inbox shows of its pull request, and that can be dismissed.
  package var unseenOnGitHub: [String] { unseenFeedback.map(\.id) + [unseenClosing].compactMap { $0 } }

  /// What its approved pull request waits for, or what is wrong with it. It is nil until this machine has asked.
  package var pullRequestStanding: PullRequestNews.Standing? {
    guard let approval = pullRequestApproval, work.news?.approval == approval else { return nil }
    return work.news?.standing
  }

  /// Whether someone has merged code that the user had sent back.
  var wasMergedWhileSentBack: Bool {
    pullRequest?.state == .merged && work.code.merge == nil && status != .readyForReview
  }

  var unseenClosing: String? {
    guard let pullRequest, !status.isTerminal, pullRequest.state == .closed || wasMergedWhileSentBack else {
      return nil
    }
    return work.code.seenOnGitHub.contains(pullRequest.closingID) ? nil : pullRequest.closingID
  }

  var pullRequestNeedsUser: Bool {
    pullRequest != nil && work.chore == nil && (!unseenOnGitHub.isEmpty || pullRequestStanding?.needsUser == true)
  }

  /// Whether the user has reviewed the handoff, and the rest is up to its pull request.
  var isLeftToPullRequest: Bool { (openPullRequest != nil || unseenClosing != nil) && currentApproval != nil }

  private var currentApproval: PullRequest.Approval? {
    guard status == .readyForReview, let approval = work.code.approval, approval.handoff == work.handoff?.id,
      work.code.current?.hasSameCode(as: approval.version) == true
    else { return nil }
    return approval
  }
}

extension Change {
  package var approvesPullRequest: Bool { context.code?.approval != nil }
}

extension [TaskSummary] {
  /// Returns when to ask GitHub next, or nil if none of the tasks has an open pull request.
  package func nextLookAtGitHub(at now: Timestamp) -> Timestamp? {
    filter(\.isWatchedOnGitHub).map { $0.work.news.flatMap { $0.isDue(at: now) ? nil : $0.nextLook } ?? now }.min()
  }
}
