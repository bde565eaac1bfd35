import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// What a write adds to a task because of its code.
struct CodeUpdate {
  var record: CodeRecord = CodeRecord()
  /// Set if the code was not found, or looks as if the agent has worked somewhere else.
  var warning: HandoffWarning?
  /// Keeps the task out of the inbox, from before the write until its check has ended.
  var chore: File?
  /// How the base branch stood when the code was not in it, and the paths that the code changes.
  var absence: (base: BaseMemory, paths: [String])?

  var metadata: [String: String?] { record.place?.metadata ?? [:] }
}

/// Looks at a task's code just before a write, so that the write can record it. Git runs outside the store's lock.
struct CodeRecorder: Sendable {
  let review: ReviewService
  let projects: ProjectService

  private var store: Store { review.store }

  /// Looks at the code of each task that an update hands over or finishes. Git never makes the update fail.
  func updates(for updates: [TaskUpdate], by actor: Actor) throws(TransitError) -> [UUID: CodeUpdate] {
    let moves = updates.filter { $0.edit.status == .readyForReview || $0.edit.status == .done }
    guard !moves.isEmpty else { return [:] }
    let tasks = try store.read { try $0.resolve(moves.map(\.task)) }
    let workplace = try actor.folder.flatMap(projects.workplaceWithoutHead)
    var results: [UUID: CodeUpdate] = [:]
    for (move, found) in zip(moves, tasks) where isHandoff(move.edit, of: found.summary, by: actor) {
      var task = found.summary
      guard task.stepIDs.isEmpty else { continue }
      for (key, value) in move.edit.metadata { task.metadata[key] = value }
      // An agent that gives no name is signed as the user, and is where it works.
      let isAtWork = actor.isAgent || task.work.claim?.agent.name == Agent.defaultName
      let mayBeUsers =
        moves.count == 1 && !task.hasCode && task.work.claim == nil && move.edit.status == .readyForReview
      let folder =
        isAtWork || mayBeUsers ? workplace.flatMap { isCheckout($0, of: task, found.project) ? $0.worktree : nil } : nil
      guard task.hasCode || (folder != nil && move.edit.status == .readyForReview) else { continue }
      do {
        guard try isAtWork || task.hasCode || holdsUsersWork(folder, for: task, in: found.project) else { continue }
        results[task.id] = try handoff(
          of: task, in: found.project, calledFrom: folder, isForReview: move.edit.status != .done)
      } catch {
        results[task.id] = CodeUpdate(warning: .notRecorded(reason: TransitError(error).message))
      }
    }
    return results
  }

  /// Returns the new place of a task whose agent reports from another worktree than the recorded one.
  func move(of reference: TaskReference, by actor: Actor) throws(TransitError) -> CodeUpdate? {
    guard let folder = actor.folder else { return nil }
    let found = try store.read { try $0.resolve(reference) }
    let task = found.summary
    let isInRecorded = task.worktree.map { $0 == FileSystem.resolved(folder) } ?? false
    guard !isInRecorded, task.work.code.handed == nil, task.work.claim != nil,
      let workplace = try projects.workplaceWithoutHead(at: folder), isCheckout(workplace, of: task, found.project),
      // A report must get through even if git fails. The handoff then says what is wrong.
      let source = try? review.finder(for: task, in: found.project).findCurrentWork(calledFrom: workplace.worktree),
      source.worktree == workplace.worktree
    else { return nil }
    var update = CodeUpdate()
    update.record.place = store.places.place(branch: source.branch, worktree: source.worktree)
    return update.record.place == task.work.code.place ? nil : update
  }

  /// Returns the record of some code as it is now, and keeps its objects.
  func record(_ code: TaskCode) throws -> CodeRecord {
    try code.keep(in: review.folder(of: code.task.id))
    var record = CodeRecord()
    record.handed = code.version
    record.mergeState = try mergeState(of: code)
    let worktree = code.source.worktree ?? review.worktree(of: code.task)
    record.place = store.places.place(branch: code.source.branch, worktree: worktree)
    return record
  }

  /// The user may run a command anywhere. So their folder counts only on a branch with new work that no other task has.
  private func holdsUsersWork(_ folder: String?, for task: TaskSummary, in project: Project) throws -> Bool {
    let finder = try review.finder(for: task, in: project)
    let source = try finder.findCurrentWork(calledFrom: folder)
    guard let branch = source.branch, source.base != nil, !source.isOnBase,
      !finder.others.contains(where: { $0.branch == branch && (!$0.isClosed || $0.isUnmerged) })
    else { return false }
    return try review.withCode(at: source, by: finder) { try $0.hasChanges() && !$0.isMerged() }
  }

  private func handoff(of task: TaskSummary, in project: Project, calledFrom folder: String?, isForReview: Bool) throws
    -> CodeUpdate
  {
    let finder = try review.finder(for: task, in: project)
    // Another machine's branch may look older here than it is.
    guard finder.isLocal || folder != nil else { return CodeUpdate() }
    return try review.withCode(at: finder.findCurrentWork(calledFrom: folder), by: finder) { code in
      let place = code.source.worktree ?? code.repository.folder
      var update = CodeUpdate(
        record: try record(code), warning: try code.hasChanges() ? nil : .noChanges(folder: place))
      update.record.awaitsCheck = isForReview && finder.settings.check != nil
      if update.record.mergeState == .unmerged, let base = code.source.base {
        update.absence = (BaseMemory(base, in: code.repository, store.places), try code.changedPaths())
      }
      let mayConflict = update.record.mergeState == .unmerged && code.version.from != code.source.base?.commit
      if update.record.awaitsCheck || (isForReview && mayConflict) {
        update.chore = try ChoreFiles(in: store.places).begin(.checking, on: task.id)
      }
      return update
    }
  }

  private func mergeState(of code: TaskCode) throws -> CodeRecord.MergeState {
    guard try code.hasChanges() else { return .untracked }
    if let base = code.source.base, try code.isMerged() { return .merged(base: base.name, commit: code.mergeCommit) }
    // Uncommitted files on the base branch are in the user's own checkout, and there is no branch to merge.
    return code.source.isOnBase ? .untracked : .unmerged
  }

  private func isHandoff(_ edit: TaskEdit, of task: TaskSummary, by actor: Actor) -> Bool {
    if edit.status == .done { return !task.status.isTerminal && task.work.code.current == nil }
    return task.status != .readyForReview || (actor.isAgent && task.work.claim != nil)
  }

  private func isCheckout(_ workplace: Workplace, of task: TaskSummary, _ project: Project) -> Bool {
    guard !workplace.belongs(to: project) else { return true }
    // A folder that git cannot open is not followed. The handoff then says what is wrong with the recorded one.
    let folders = [review.worktree(of: task), workplace.worktree].map {
      $0.flatMap { try? Repository(at: $0)?.sharedFolder }
    }
    return folders[0] != nil && folders[0] == folders[1]
  }
}

extension Places {
  /// Returns a place on this machine.
  func place(branch: String?, worktree: String?) -> CodeRecord.Place {
    let here = localAgent("")
    return CodeRecord.Place(branch: branch, worktree: worktree, machine: here.machine, machineID: here.machineID)
  }
}
