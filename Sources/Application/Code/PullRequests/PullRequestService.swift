import GitHubKit
import GitKit
import TransitDomain
import TransitStore

/// Follows the open pull requests of tasks, and takes each one's next step.
///
/// The board, the runner and `transit merge` call it. They take turns and share one file of news, so that together they ask
/// each host once a minute.
package struct PullRequestService: Sendable {
  /// What a look has done to one task, or has found wrong.
  package enum Event: Sendable {
    case merged(MergeOutcome)
    /// The text is a sentence, as in the next case.
    case sentBack(TaskSummary, String)
    case failed(TaskSummary, String)
  }

  package enum Occasion: Sendable {
    /// It asks only if the last look is long enough ago.
    case whenDue
    case now
  }

  let tasks: TaskService
  let review: ReviewService
  let cleanUp: CleanUpService

  var store: Store { tasks.store }

  /// Asks about every open pull request. Without one, it launches nothing.
  @discardableResult
  package func look(_ occasion: Occasion) throws -> [Event] {
    func wanted() throws -> [TaskSummary] {
      let all = try watched()
      let now = store.now()
      return occasion == .now || all.contains { $0.work.news?.isDue(at: now) ?? true } ? all : []
    }
    guard try !wanted().isEmpty else { return [] }
    return try underLock {
      var events: [Event] = []
      var due = try wanted()
      // A merge changes how the other pull requests stand, so they are asked about again.
      while !due.isEmpty {
        var round = PullRequestRound(service: self, isForUser: false)
        try round.run(on: due)
        events += round.events
        due = try watched().filter { round.askAgain.contains($0.id) }
      }
      return events
    }
  }

  /// Returns the usual title and body if merging the task would open a pull request, and otherwise nil.
  package func text(for id: UUID, wantsPullRequest: Bool) throws -> PullRequestText? {
    let found = try tasks.detail(.id(id))
    let task = found.task.summary
    let settings = try store.checkedSettings(of: found.project).applied(to: task, wantsPullRequest: wantsPullRequest)
    guard settings.merge == .pullRequest, task.openPullRequest == nil, task.work.code.merge == nil else { return nil }
    return try review.withCode(of: found, fetching: true, settings: settings, PullRequestText.init)
  }

  /// Says for each project that needs gh whether that is installed, is logged in and finds the repository.
  package func checkProjects() throws -> [(isReady: Bool, sentence: String)] {
    let open = Set(try watched().map(\.projectID))
    return try store.read { try $0.projects().values.byName }.compactMap { project in
      // A mistake in the file is named by another check.
      guard open.contains(project.id) || (try? store.settings(of: project).merge) == .pullRequest,
        let checkout = try review.checkout(of: project)
      else { return nil }
      do throws(GitHubError) {
        return (true, "\(project.name) has its pull requests at \(try GitHub(in: checkout).repository().url).")
      } catch {
        return (false, "\(project.name): \(error.message)")
      }
    }
  }

  /// Does what a merge of a task with an open pull request takes, unless there is new code to push. It then returns nil.
  func stepWithoutPush(_ task: TaskSummary, seen: Seen, by actor: Actor) throws(TransitError) -> MergeOutcome? {
    guard let open = task.openPullRequest, task.isWatchedOnGitHub else { return nil }
    do {
      // If the code cannot be read here, the approval is all there is.
      let hasNewCode = (try? review.withCode(of: tasks.detail(.id(task.id)), \.hasChangedSinceHandoff)) == true
      guard var approval = task.pullRequestApproval, !hasNewCode else {
        let events = try look(at: task.id, mayAct: false)
        let isOver = try tasks.summary(.id(task.id)).pullRequest?.state != .open
        return isOver || !events.isEmpty ? try outcome(of: task.id, after: events, step: nil, base: open.base) : nil
      }
      if task.pullRequestStanding == .noChecks {
        try seen.check(task)
        approval.needsNoChecks = true
        var record = CodeRecord()
        (record.pullRequest, record.approval) = (open, approval)
        try tasks.record(record, about: approval.version, of: task.id, by: actor)
      }
      return try outcome(of: task.id, after: look(at: task.id, mayAct: true), step: nil, base: open.base)
    } catch {
      throw TransitError(error)
    }
  }

  /// Takes the first step of a pull request that has just got new code.
  func step(after pushed: MergeOutcome) throws(TransitError) -> MergeOutcome {
    guard case .pullRequest(let step) = pushed.kind else { return pushed }
    do {
      // The push has succeeded, so a look that fails only leaves the card without news.
      let events = try look(at: pushed.task.id, mayAct: true).filter { if case .failed = $0 { false } else { true } }
      var outcome = try outcome(of: pushed.task.id, after: events, step: step, base: pushed.base)
      outcome.committed = pushed.committed
      return outcome
    } catch {
      throw TransitError(error)
    }
  }

  /// Notes that gh has named a host for one of the user's checkouts.
  func trust(_ host: String) throws {
    try underLock {
      var file = PullRequestFile(in: store.places)
      file.hosts = (file.hosts + [host]).withoutRepeats
      try file.save(in: store.places)
    }
  }

  func watched() throws -> [TaskSummary] {
    try store.read { snapshot in
      var found: [TaskSummary] = []
      try snapshot.forEachTask(includingFinished: false) { if $0.isWatchedOnGitHub { found.append($0) } }
      return found.sorted(by: TaskSummary.inNumberOrder)
    }
  }

  /// - Parameter mayAct: With false, it only notices that the pull request was merged or closed.
  private func look(at id: UUID, mayAct: Bool) throws -> [Event] {
    try underLock {
      var round = PullRequestRound(service: self, isForUser: true, mayAct: mayAct)
      try round.run(on: [tasks.summary(.id(id))])
      return round.events
    }
  }

  /// It throws unless the task is merged or is waiting.
  private func outcome(of id: UUID, after events: [Event], step: MergeOutcome.Push?, base: String) throws
    -> MergeOutcome
  {
    switch events.last {
    case .merged(let outcome): return outcome
    case .sentBack(_, let reason): throw TransitError.cannotMerge(.pullRequestHeld(reason: reason))
    case .failed(_, let reason): throw TransitError.cannotMerge(.gitHubFailed(reason: reason))
    case nil: break
    }
    let task = try tasks.summary(.id(id))
    if task.isMerged { return MergeOutcome(task: task, base: base, kind: .wasAlreadyMerged) }
    guard task.pullRequestApproval != nil, task.unseenFeedback.isEmpty, task.pullRequestStanding?.needsUser != true
    else {
      let reason = [task.fullLabel + " needs you.", task.pullRequestSentence, task.pullRequest?.url]
      throw TransitError.cannotMerge(.pullRequestHeld(reason: reason.compactMap { $0 }.joined(separator: " ")))
    }
    return MergeOutcome(task: task, base: base, kind: .pullRequest(step: step))
  }

  private func underLock<Value>(_ body: () throws -> Value) throws -> Value {
    try store.places.underLock(named: "pull-requests", body)
  }
}
