import SystemKit
import TransitDomain
import TransitStore

/// Which code the user has looked at, and so wants to merge.
package enum SeenCode: Sendable {
  case handoff
  case version(CodeVersion)
  /// The start of the hash of the task's latest commit.
  case commit(String)
}

package struct MergeOutcome: Sendable {
  package enum Kind: Equatable, Sendable {
    case merged(commit: String)
    case wasAlreadyMerged
    /// The user's own merge command has run, and printed this.
    case ranCommand(output: String)
  }

  package let task: TaskSummary
  package let base: String
  package let kind: Kind
  package var wasPushed: Bool = false
  /// The worktree that Transit made for the task, and whether it has been removed.
  package var worktree: (path: String, isRemoved: Bool)?
}

/// Merges reviewed work into its base branch. Only the user's own key or command leads here.
///
/// The merge is worked out and checked away from every worktree, and the base branch then moves in one step. The task is
/// approved and its worktree removed only after that. So a merge that is refused or killed has changed nothing, or has
/// only the later steps left, which running it again takes.
package struct MergeService: Sendable {
  /// A step that can take long, for a front end to show.
  package enum Step: Sendable { case waitingForAnotherMerge, checking }

  let tasks: TaskService
  let review: ReviewService
  let worktrees: TaskWorktrees

  /// Approves the task if it needs that, merges its code and cleans up.
  /// - Parameter shown: The task as the user saw it. The merge is refused if its handoff has been replaced since.
  package func merge(
    _ reference: TaskReference, seen: SeenCode = .handoff, shown: TaskSummary? = nil, by caller: Caller,
    onStep: (Step) -> Void = { _ in }
  ) throws(TransitError) -> MergeOutcome {
    do {
      let first = try tasks.detail(reference)
      let lock = try lock(first.project, onStep: onStep)
      defer { lock.release() }
      let found = try tasks.detail(.id(first.task.id))
      let task = found.task.summary
      guard task.status == .readyForReview || task.status == .done else {
        throw TransitError.cannotMerge(.notReviewable(task: task.fullLabel, task.status))
      }
      guard task.status == .done || task.asksTheSame(as: shown ?? first.task.summary) else {
        throw TransitError.conflict(.changedSinceShown(now: task.status), task: task.fullLabel)
      }
      let settings = try tasks.store.settings(of: found.project)
      guard settings.merge != .off else { throw TransitError.cannotMerge(.switchedOff(project: found.project.name)) }
      return try review.withCode(of: found, fetching: true) { code in
        try Merge(code: code, record: found.task, settings: settings, caller: caller, service: self)
          .run(seen: seen, onStep: onStep)
      }
    } catch {
      throw TransitError(error)
    }
  }

  /// Merges of one project take turns, so that each is checked on top of the one before.
  private func lock(_ project: Project, onStep: (Step) -> Void) throws -> FileLock {
    try FileSystem.makeDirectory(review.checks.folder)
    return try Self.waitForTurn(
      on: File("\(review.checks.folder)/merge-\(project.id.text).lock", .update), onStep: onStep)
  }

  /// Locks a file or a folder, and reports it if another merge has to finish first.
  static func waitForTurn(on file: File, onStep: (Step) -> Void) throws -> FileLock {
    let lock = FileLock(on: file)
    guard try !lock.attempt(.exclusive) else { return lock }
    onStep(.waitingForAnotherMerge)
    try lock.acquire(.exclusive, within: .seconds(3600))
    return lock
  }
}
