import GitHubKit
import GitKit
import TransitDomain
import TransitStore

/// The next step of one pull request, after GitHub has said how it stands.
final class PullRequestStep {
  /// How much of the task's code a merged pull request has held.
  private enum Arrival {
    case whole(CodeVersion)
    case part, unknown
  }

  /// The milliseconds for which Transit waits for what should pass by itself.
  private static let patience: Int = 5 * 60_000

  let address: PullRequestAddress
  let status: PullRequestStatus
  let service: PullRequestService
  let found: DetailedTask

  var task: TaskSummary { found.task.summary }
  var tasks: TaskService { service.tasks }
  var review: ReviewService { service.review }
  var inbox: InboxService { InboxService(tasks: tasks, review: review) }

  init(on id: UUID, at address: PullRequestAddress, _ status: PullRequestStatus, service: PullRequestService) throws {
    self.address = address
    self.status = status
    self.service = service
    found = try service.tasks.detail(.id(id), includingDeleted: true)
  }

  /// Takes the step, and notes in `news` what the pull request waits for afterwards.
  /// - Parameter hasSynced: Whether the pull from the sync remote has succeeded. It is nil until one has been tried.
  func take(mayAct: Bool, news: inout PullRequestNews, hasSynced: Bool? = nil) throws -> PullRequestService.Event? {
    guard var pullRequest = task.openPullRequest, task.isWatchedOnGitHub, pullRequest.url == address.url else {
      return nil
    }
    let approval = mayAct ? task.pullRequestApproval : nil
    let verdict = approval.map { PullRequestVerdict(status, of: pullRequest, approval: $0) }
    let hasFeedback = news.feedback.contains { !task.work.code.seenOnGitHub.contains($0.id) }
    // The user may have sent the task back on another machine, or that machine may have taken this step already.
    if hasSynced == nil, status.state != .open || verdict?.changesSomething(hasFeedback: hasFeedback) == true {
      let hasPulled = try tasks.transactions.pullIfPossible()
      return try PullRequestStep(on: task.id, at: address, status, service: service)
        .take(mayAct: mayAct, news: &news, hasSynced: hasPulled)
    }
    if status.state == .closed {
      var record = CodeRecord()
      pullRequest.state = .closed
      record.pullRequest = pullRequest
      try tasks.record(record, about: nil, of: task.id, by: .transit)
      return nil
    }
    if status.state == .merged {
      (news.approval, news.standing) = (task.pullRequestApproval, .fetch)
      return try finish(pullRequest, status).map(PullRequestService.Event.merged)
    }
    guard let approval, let verdict else { return nil }
    if news.approval != approval { (news.approval, news.standing, news.waitingFor) = (approval, nil, nil) }
    switch verdict {
    case .merge where hasFeedback: return note(.wait(.comments), in: &news)
    case .merge where hasSynced != true && approval.machineID != tasks.store.places.localAgent("").machineID:
      return note(.wait(.otherMachine), in: &news)
    case .merge: return try merge(pullRequest, approval, news: &news)
    case .otherHead: return try followHead(after: approval).flatMap { note($0, in: &news) }
    case .sendBack(let fault):
      // The log stays on the machine that gets it, so the agent's own goes first.
      if !review.isLocal(task), !hasWaited(for: "the agent's machine", in: &news) {
        news.standing = .otherMachine
        return nil
      }
      if let reason = try sendBack(fault, of: pullRequest, approval) { return .sentBack(task, reason) }
      (news.standing, news.trouble) = (.trouble, fault.words(base: pullRequest.base) + " It is left to you.")
      return nil
    case .wait, .waitBriefly, .tell: return note(verdict, in: &news)
    }
  }

  /// Fetches the base branch, and returns its remote. Returns nil if this machine has no checkout.
  @discardableResult
  func fetchBase(_ base: String) throws -> RepositoryRemote? {
    guard let checkout = try review.checkout(of: found.project).flatMap({ try Repository(at: $0) }) else { return nil }
    let wanted = RepositoryName(address.repository.url)
    let matching = checkout.remoteAddresses.filter { RepositoryName($0.value).sharesPath(with: wanted) }.keys
    let usual = try Branches(of: checkout).pullRequestRemote(of: base)
    guard let remote = matching.first(where: { $0 == usual }) ?? matching.min() ?? usual else { return nil }
    let source = RepositoryRemote(remote, of: checkout)
    try source.update(base)
    return source
  }

  private func merge(_ pullRequest: PullRequest, _ approval: PullRequest.Approval, news: inout PullRequestNews) throws
    -> PullRequestService.Event?
  {
    let host = address.repository.host
    do { try GitHub().merge(status, at: approval.version.commit, on: host) } catch {
      guard case .refused(let words) = error else { throw error }
      return note(.waitBriefly(.github, "was not merged, because GitHub has refused (\(words.visible))."), in: &news)
    }
    (news.standing, news.waitingFor) = (.github, nil)
    let after = try required(GitHub().statuses(of: [address], on: host).statuses[address], address.url).get()
    guard after.state == .merged else { return nil }
    news.standing = .fetch
    return try finish(pullRequest, after).map(PullRequestService.Event.merged)
  }

  /// Records the merge and makes the task done. Returns nil, and leaves the task open, if the pull request lacked some of its
  /// work or the user had sent it back.
  private func finish(_ open: PullRequest, _ merged: PullRequestStatus) throws -> MergeOutcome? {
    var record = CodeRecord()
    record.pullRequest = open
    record.pullRequest?.state = .merged
    let remote = try fetchBase(merged.base)
    // A reviewer may have added commits. If those cannot be fetched, the task's files are compared with the base branch instead.
    if merged.head != task.work.code.handed?.commit { _ = try? remote?.fetch(commit: merged.head) }
    let arrival = try arrival(with: merged.head)
    // Code that cannot be read here is left to a machine that has it.
    if case .unknown = arrival { return nil }
    guard case .whole(let version) = arrival, merged.base == open.base, !isSentBackByUser else {
      try tasks.record(record, about: nil, of: task.id, by: .transit)
      return nil
    }
    record.mergeState = .merged(base: merged.base, commit: merged.mergeCommit)
    if task.work.code.current != version { record.handed = version }
    try service.cleanUp.branches.noteMerged(merged.head, of: task.id)
    let cleanUp = try service.cleanUp.cleaningUp(after: task.id) {
      if task.status == .readyForReview {
        try inbox.give(.approve, on: task, code: version, by: .transit)
      } else if task.status != .done {
        try tasks.update([.move(task, to: .done)], by: .transit)
      }
      try tasks.record(record, about: nil, of: task.id, by: .transit)
    }
    return MergeOutcome(
      task: try tasks.summary(.id(task.id)), base: merged.base,
      kind: .merged(commit: merged.mergeCommit ?? merged.head),
      cleanUp: cleanUp.map(service.cleanUp.deletingRemoteBranch))
  }

  /// The user still wants their changes, whoever has merged the code meanwhile.
  private var isSentBackByUser: Bool {
    task.status != .readyForReview && task.status != .done
      && found.task.changes.last { $0.newStatus != nil }?.author.role != .transit
  }

  private func arrival(with head: String) throws -> Arrival {
    let record = task.work.code
    if let current = record.current, current.commit == head, current.uncommitted.isEmpty { return .whole(current) }
    // An agent on another machine may have gone on since anything was pushed.
    guard record.current != nil || review.isLocal(task) else { return .unknown }
    do {
      return try review.withCode(of: found, fetching: true) { code in
        let isInHead = try code.version.uncommitted.isEmpty && code.repository.isAncestor(code.version.commit, of: head)
        guard try isInHead || code.isMerged() else { return .part }
        // Once the base branch has the commits, only the record still says where the task's own begin.
        return .whole(record.handed.flatMap { $0.hasSameCode(as: code.version) ? $0 : nil } ?? code.version)
      }
    } catch TransitError.missingCode {
      return .unknown
    }
  }

  private func note(_ verdict: PullRequestVerdict, in news: inout PullRequestNews) -> PullRequestService.Event? {
    switch verdict {
    case .wait(let standing): (news.standing, news.trouble, news.waitingFor) = (standing, nil, nil)
    case .tell(let text): (news.standing, news.trouble, news.waitingFor) = (.trouble, text.visible, nil)
    case .waitBriefly(let standing, let later, let text):
      (news.standing, news.trouble) = hasWaited(for: text, in: &news) ? (later, text.visible) : (standing, nil)
    case .merge, .sendBack, .otherHead: break
    }
    return nil
  }

  private func hasWaited(for what: String, in news: inout PullRequestNews) -> Bool {
    let now = tasks.store.now()
    if news.waitingFor != what { (news.waitingFor, news.waitingSince) = (what, now) }
    return abs(now - (news.waitingSince ?? now)) >= Self.patience
  }
}

extension PullRequestVerdict {
  fileprivate func changesSomething(hasFeedback: Bool) -> Bool {
    switch self {
    case .merge: !hasFeedback
    case .sendBack, .otherHead: true
    case .wait, .waitBriefly, .tell: false
    }
  }
}
