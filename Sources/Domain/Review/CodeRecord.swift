/// The exact code of a task at one moment. All three hashes are git's.
package struct CodeVersion: Equatable, Sendable {
  /// The most uncommitted paths that a record lists.
  package static let pathLimit: Int = 50

  /// The task's latest commit.
  package let commit: String
  /// All files as they were, including uncommitted ones.
  package let tree: String
  /// The commit that the task's own work starts from, or the empty tree.
  package let from: String
  package let uncommitted: [String]

  package init(commit: String, tree: String, from: String, uncommitted: [String]) {
    self.commit = commit
    self.tree = tree
    self.from = from
    self.uncommitted = uncommitted
  }

  package func hasSameCode(as other: CodeVersion) -> Bool { commit == other.commit && tree == other.tree }
}

/// What Transit knows about a task's code: where it is, what was handed over, and whether it has been merged.
///
/// A change carries a record with only the parts that it sets, and `apply` folds those into the task's record.
package struct CodeRecord: Equatable, Sendable {
  package struct Start: Equatable, Sendable {
    /// The commit that was checked out, or nil in a repository without one.
    package let commit: String?
    package let date: Timestamp

    package init(commit: String?, date: Timestamp) {
      self.commit = commit
      self.date = date
    }
  }

  package struct Place: Equatable, Sendable {
    package let branch: String?
    package let worktree: String?
    package let machine: String?
    package let machineID: String?

    package init(branch: String?, worktree: String?, machine: String?, machineID: String?) {
      self.branch = branch
      self.worktree = worktree
      self.machine = machine
      self.machineID = machineID
    }

    /// The place as the task's metadata shows it to scripts.
    package var metadata: [String: String?] { ["git.branch": branch, "git.worktree": worktree] }
  }

  package struct Check: Equatable, Sendable {
    package let tree: String
    package let hasPassed: Bool

    package init(tree: String, hasPassed: Bool) {
      self.tree = tree
      self.hasPassed = hasPassed
    }
  }

  package enum MergeState: Equatable, Sendable {
    /// There is nothing to follow: the task has no changes, its project does not merge, or the user dismissed it.
    case untracked
    case unmerged
    /// `commit` is the commit that brought the code in, if Transit made it.
    case merged(base: String, commit: String?)
  }

  package var start: Start?
  @Seldom package var place: Place?
  /// The code at the latest handoff, or the newer code that the user has approved since.
  @Seldom package var handed: CodeVersion?
  /// The code that the user sends back. Only the change that does so has this.
  @Seldom package var sentBack: CodeVersion?
  package var check: Check?
  /// Whether the machine of the handoff is yet to record the result of its check.
  package var awaitsCheck: Bool = false
  package var mergeState: MergeState?
  @Seldom package var pullRequest: PullRequest?
  /// The user's latest approval of the pull request. It may be out of date.
  @Seldom package var approval: PullRequest.Approval?
  /// The ids of the comments on the pull request that the user has forwarded or dismissed.
  package var seenOnGitHub: [String] = []
  /// Whether work has gone on since `handed` was recorded.
  package internal(set) var isOutdated: Bool = false

  package init(sentBack: CodeVersion? = nil, check: Check? = nil, mergeState: MergeState? = nil) {
    self.sentBack = sentBack
    self.check = check
    self.mergeState = mergeState
  }

  /// The code that waits for a verdict or has been approved. It is nil while an agent works on the task.
  package var current: CodeVersion? { isOutdated ? nil : handed }

  /// The part that says which code was handed over, and whether it is merged.
  package var mergeFacts: CodeRecord {
    get {
      var facts = CodeRecord(mergeState: mergeState)
      facts.handed = handed
      return facts
    }
    set { (handed, mergeState) = (newValue.handed, newValue.mergeState) }
  }

  /// The branch that the code was merged into, and the commit that Transit made for that.
  package var merge: (base: String, commit: String?)? {
    guard case .merged(let base, let commit) = mergeState else { return nil }
    return (base, commit)
  }

  /// Follows one change.
  /// - Parameter status: The task's status after the change.
  mutating func apply(_ change: Change, status: Status) {
    if change.newStatus != nil, status != .readyForReview, !status.isTerminal { isOutdated = handed != nil }
    if status == .readyForReview, !change.context.undoes.isEmpty { isOutdated = false }
    guard let update = change.context.code else { return }
    if update.start != nil { startAgain() }
    if update.handed != nil { isOutdated = false }
    if update.handed != nil || update.check != nil { awaitsCheck = update.awaitsCheck }
    start = update.start ?? start
    place = update.place ?? place
    handed = update.handed ?? handed
    check = update.check ?? check
    mergeState = update.mergeState ?? mergeState
    if let news = update.pullRequest, news.url != pullRequest?.url || pullRequest?.state != .merged {
      if news.url != pullRequest?.url || (news.state == .open && pullRequest?.state == .closed) { seenOnGitHub = [] }
      pullRequest = news
    }
    approval = update.approval ?? approval
    seenOnGitHub = (seenOnGitHub + update.seenOnGitHub).withoutRepeats
  }

  /// New work goes to the pull request that is open.
  private mutating func startAgain() {
    let earlier = self
    self = CodeRecord()
    guard earlier.pullRequest?.state == .open else { return }
    (pullRequest, approval, seenOnGitHub) = (earlier.pullRequest, earlier.approval, earlier.seenOnGitHub)
  }
}

extension TaskSummary {
  package var branch: String? { metadata["git.branch"] }
  package var worktree: String? { metadata["git.worktree"] }

  /// Whether the task says where its code is.
  package var hasCode: Bool { branch != nil || worktree != nil }

  /// Whether code has been handed over or approved, and has not reached the base branch.
  package var awaitsMerge: Bool {
    work.code.mergeState == .unmerged && !isDeleted && (status == .readyForReview || status == .done)
  }

  package var hasFailedCheck: Bool {
    work.code.check.map { !$0.hasPassed && $0.tree == work.code.current?.tree } ?? false
  }

  /// Whether the task is done, and its code has reached the base branch.
  package var isMerged: Bool { status == .done && work.code.merge != nil }

  /// Whether the task is done, and its code has not reached the base branch.
  package var isUnmerged: Bool { status == .done && awaitsMerge }
}

extension String {
  /// The short form of a git hash.
  package var shortHash: String { String(prefix(7)) }
}
