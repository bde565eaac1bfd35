import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// How to make the commit of a merge or a revert.
package struct CommitOptions: Sendable {
  /// One line replaces the first line of the usual message, and several replace all of it.
  package var message: String?
  package var runsHooks: Bool = true
  /// Whether git may ask for a passphrase on this process's terminal.
  package var mayPrompt: Bool = false
  /// Whether to merge through a pull request, whatever the project's way is.
  package var wantsPullRequest: Bool = false
  /// The title and the body of a new pull request, in place of the usual ones.
  package var pullRequestText: PullRequestText?

  package init() {}
}

package struct MergeOutcome: Sendable {
  package enum Kind: Equatable, Sendable {
    case merged(commit: String)
    case wasAlreadyMerged
    case reverted(commit: String)
    /// The user's own merge command has run, and printed this.
    case ranCommand(output: String)
    /// The task's pull request has its code, and is waiting. `step` is what this call did to it.
    case pullRequest(step: Push?)
  }

  package enum Push: String, Sendable { case opened, updated }

  /// How the base branch stands with the remote's afterwards.
  package enum Publication: Equatable, Sendable {
    /// There is no remote, or nothing to say about it.
    case none
    case pushed
    /// The remote has the commit, but the local branch could not follow. `reason` is git's, if it was asked.
    case pushedOnly(remote: String, reason: String?)
    case notPushed(remote: String, ahead: Int)
  }

  package var task: TaskSummary
  package let base: String
  package let kind: Kind
  package var publication: Publication = .none
  /// The uncommitted files that the merge has committed.
  package var committed: [String] = []
  package var cleanUp: CleanUpOutcome?
}

/// Merges reviewed work into its base branch, and takes it out again. Only the user's own key or command leads here.
///
/// Git makes the commit in a temporary worktree, where it is also checked, and the base branch then moves in one step.
/// The task changes only after that. So a merge that is refused or killed has changed nothing, or has only the later
/// steps left, which running it again takes.
package struct MergeService: Sendable {
  /// A step that can take long, for a front end to show.
  package enum Step: Sendable { case waitingForAnotherMerge, checking }

  /// How often a merge starts again because someone else has moved the base branch.
  private static let attemptLimit: Int = 3

  let tasks: TaskService
  let review: ReviewService
  let cleanUp: CleanUpService

  package var pullRequests: PullRequestService { PullRequestService(tasks: tasks, review: review, cleanUp: cleanUp) }

  /// Approves the task if it needs that, merges its code and cleans up.
  package func merge(
    _ reference: TaskReference, seen given: Seen = Seen(code: .lastShown), options: CommitOptions = CommitOptions(),
    by actor: Actor,
    onStep: @escaping (Step) -> Void = { _ in }
  ) throws(TransitError) -> MergeOutcome {
    let first = try tasks.summary(reference)
    var seen = given
    seen.request = given.request ?? first.request
    try actor.checkIsNoAgent(to: "merge")
    if let outcome = try pullRequests.stepWithoutPush(first, seen: seen, by: actor) { return outcome }
    var outcome = try attempts(at: first.id, named: "merge", options, actor, onStep) { route, found in
      let task = found.task.summary
      guard task.status == .readyForReview || task.status == .done else {
        throw TransitError.cannotMerge(.notReviewable(task: task.fullLabel, task.status))
      }
      if task.status != .done { try seen.check(task) }
      guard route.settings.merge != .off else {
        throw TransitError.cannotMerge(.switchedOff(project: found.project.name))
      }
      return try route.withCode(of: found) { try Merge($0, of: found.task, by: route).run(seen: seen.code) }
    }
    if case .pullRequest = outcome.kind { return try pullRequests.step(after: outcome) }
    outcome.cleanUp = outcome.cleanUp.map { cleanUp.deletingRemoteBranch(after: $0) }
    return outcome
  }

  /// Takes a task's code out of the base branch with a new commit, and puts the task back in review with its work.
  package func revert(
    _ reference: TaskReference, options: CommitOptions = CommitOptions(), by actor: Actor,
    onStep: @escaping (Step) -> Void = { _ in }
  ) throws(TransitError) -> MergeOutcome {
    try attempts(at: tasks.summary(reference).id, named: "revert", options, actor, onStep) { route, found in
      if case let steps = found.task.summary.prerequisites.steps, !steps.isEmpty {
        throw TransitError.cannotMerge(.revertSteps(task: found.task.summary.fullLabel, steps: steps.map(\.typedID)))
      }
      let cameByPullRequest = found.task.summary.pullRequest?.state == .merged
      guard [.merge, .squash].contains(route.settings.merge), !cameByPullRequest || route.settings.pushes else {
        throw TransitError.cannotMerge(.cannotRevertHere(project: found.project.name))
      }
      return try route.withCode(of: found) { try Revert(code: $0, route: route).run() }
    }
  }

  /// Runs `attempt` until it returns an outcome. It returns nil if the base branch has moved under it.
  private func attempts(
    at id: UUID, named command: String, _ options: CommitOptions, _ actor: Actor, _ onStep: @escaping (Step) -> Void,
    _ attempt: (MergeRoute, DetailedTask) throws -> MergeOutcome?
  ) throws(TransitError) -> MergeOutcome {
    try actor.checkIsNoAgent(to: command)
    do {
      let chore = try ChoreFiles(in: tasks.store.places).begin(.merging, on: id)
      defer { withExtendedLifetime(chore) {} }
      try tasks.mergeWatch.publish()
      let first = try tasks.detail(.id(id))
      let settings = try tasks.store.checkedSettings(of: first.project)
        .applied(to: first.task.summary, wantsPullRequest: options.wantsPullRequest)
      let checkout = try review.finder(for: first.task.summary, in: first.project).usersCheckout()
      // Merges into one repository take turns, whichever project or data folder they come from, so that each is checked
      // on top of the one before.
      let lock = FileLock(on: try File(checkout.sharedFolder))
      try lock.acquire { onStep(.waitingForAnotherMerge) }
      defer { lock.release() }
      let route = MergeRoute(
        checkout: checkout, settings: settings, options: options, actor: actor, service: self, onStep: onStep)
      for _ in 1...Self.attemptLimit {
        guard let outcome = try attempt(route, tasks.detail(.id(id))) else { continue }
        tasks.mergeWatch.look(at: first.project)
        try tasks.mergeWatch.publish()
        return outcome
      }
      throw TransitError.cannotMerge(.baseKeepsMoving(settings.base ?? "The base branch"))
    } catch let error as GitError {
      throw .cannotMerge(.refusedByGit(reason: error.words))
    } catch {
      throw TransitError(error)
    }
  }
}
