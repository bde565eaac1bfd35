import GitKit
import SystemKit
import TransitDomain
import TransitStore
import TransitSync

/// What a clean-up has done for one task.
package struct CleanUpOutcome: Sendable {
  package let task: TaskSummary
  package var hasStoppedAgent: Bool = false
  package var hasRemovedWorktree: Bool = false
  package var removedBranch: String?
  package var keptBranch: String?
  /// A name such as `origin/t-42-retry`.
  package var removedRemoteBranch: String?
  /// The files that were saved nowhere, and the folder that has them now.
  package var moved: (paths: [String], folder: String)?
  /// The reason is the end of a sentence.
  package var keptWorktree: (path: String, reason: String)?
  package var failure: TransitError?

  /// Whether it has done more than to forget an agent that had ended.
  var hasNews: Bool {
    (hasStoppedAgent && !task.isMerged) || hasRemovedWorktree || keptWorktree != nil || failure != nil
  }
}

/// Stops the agents that no task needs any more, and removes what Transit has made for merged and abandoned tasks.
///
/// It compares this machine's records with the tasks as they are now, so it does not matter how or where a task has ended,
/// and a run that was interrupted is finished by the next. Commands that only read never call it.
package struct CleanUpService: Sendable {
  /// What there is to do for one task.
  private struct Due {
    let listed: ListedTask
    let agents: [LocalAgent]
    let hasWorktree: Bool
    let hasRemoteBranch: Bool
  }

  let tasks: TaskService
  let review: ReviewService
  /// It is nil unless this is the `transit` program, which alone can start itself.
  let sync: SyncService?

  var store: Store { tasks.store }
  var branches: TaskBranches { TaskBranches(review: review, tasks: tasks) }

  /// Does all that is due. That includes the pushes that have failed, once their pause is over.
  /// - Parameters:
  ///   - usesNetwork: Pass false to leave the remote's branches to `runInBackground`.
  ///   - retriesNow: Whether to try failed pushes again without waiting.
  @discardableResult
  package func run(usesNetwork: Bool, retriesNow: Bool = false) throws -> [CleanUpOutcome] {
    try tasks.mergeWatch.publish()
    try tasks.settleSteps()
    func wanted() throws -> [Due] {
      try due(retriesNow: retriesNow).filter { usesNetwork || $0.hasWorktree || !$0.agents.isEmpty }
    }
    guard try !wanted().isEmpty else { return [] }
    let done = try underLock { try wanted().map { ($0, cleanUp($0)) } }
    return try done.map { due, outcome in
      guard usesNetwork, due.hasRemoteBranch else { return outcome }
      if !due.listed.task.isMerged { try branches.push(due.listed.task.id) }
      return deletingRemoteBranch(after: outcome)
    }
  }

  /// Starts a process that does all that is due, if anything is. An agent's call uses this, since it may stop that agent.
  package func runInBackground(retriesNow: Bool = false) {
    do {
      guard try !due(retriesNow: retriesNow).isEmpty else { return }
      try sync?.command(["clean-up"] + (retriesNow ? ["--retry"] : [])).startDetached()
    } catch {
      // The next run finds the same things to do, and `transit clean` lists them or names the fault.
    }
  }

  /// Makes a write that ends a task, and cleans up after it before any other process can.
  func cleaningUp(after id: UUID, _ write: () throws -> Void) throws -> CleanUpOutcome? {
    try underLock {
      try write()
      let listed = try tasks.detail(.id(id), includingDeleted: true).listed
      guard listed.task.isMerged else { return nil }
      let agents = try AgentFiles(in: store.places).all().filter { $0.task == id && $0.run != nil }
      return cleanUp(Due(listed: listed, agents: agents, hasWorktree: true, hasRemoteBranch: false))
    }
  }

  func deletingRemoteBranch(after earlier: CleanUpOutcome) -> CleanUpOutcome {
    var outcome = earlier
    do {
      if outcome.task.isMerged { outcome.removedRemoteBranch = try branches.deleteMerged(outcome.task.id) }
    } catch {
      outcome.failure = TransitError(error)
    }
    return outcome
  }

  func underLock<Value>(_ body: () throws -> Value) throws -> Value {
    try store.places.underLock(named: "clean-up", body)
  }

  private func due(retriesNow: Bool) throws -> [Due] {
    // The files are listed first, so that the snapshot has the claim of each agent.
    let agents = Dictionary(grouping: try AgentFiles(in: store.places).all().filter { $0.run != nil }, by: \.task)
    let worktrees = try review.worktrees.records.all()
    let pushed = try branches.records.all()
    let now = store.now().milliseconds
    return try listedTasks(Set(agents.keys).union(worktrees.keys).union(pushed.keys)).compactMap { listed in
      let task = listed.task
      let remote = pushed[task.id]
      let mayRetry = remote?.nextTry.map { retriesNow || $0 <= now } == true
      let due = Due(
        listed: listed, agents: agents[task.id]?.filter { !task.needs($0) } ?? [],
        hasWorktree: task.ending != nil && worktrees[task.id].map { $0.cleanedUpFor != task.ending } == true,
        hasRemoteBranch: mayRetry || (task.isMerged && remote != nil && remote?.problem == nil))
      return due.agents.isEmpty && !due.hasWorktree && !due.hasRemoteBranch ? nil : due
    }
  }

  func listedTasks(_ ids: Set<UUID>) throws -> [ListedTask] {
    guard !ids.isEmpty else { return [] }
    return try store.read { snapshot in
      let projects = try snapshot.projectsWithDeleted()
      return try snapshot.histories(ids).values.compactMap(\.summary).sorted(by: TaskSummary.inNumberOrder).compactMap {
        task in
        projects[task.projectID].map { ListedTask(task: task, project: $0, now: snapshot.now) }
      }
    }
  }

  /// A failure here never undoes or hides the step that has ended the task.
  private func cleanUp(_ due: Due) -> CleanUpOutcome {
    let task = due.listed.task
    var outcome = CleanUpOutcome(task: task)
    do {
      let files = AgentFiles(in: store.places)
      for agent in due.agents {
        if try files.closeWindow(of: agent) { outcome.hasStoppedAgent = true }
        try files.remove(agent.handle)
      }
      guard due.hasWorktree else { return outcome }
      if task.isMerged { fetchMerge(of: due.listed) }
      try WorktreeCleanUp(for: task, in: due.listed.project, review: review)?.run(into: &outcome)
      // The merge commit has the same changes, so the objects need no second copy.
      if task.isMerged, task.work.code.merge?.commit != nil, task.work.code.handed?.uncommitted.isEmpty == true {
        try FileSystem.remove(review.folder(of: task.id))
      }
    } catch {
      outcome.failure = TransitError(error)
      noteFailure(for: task)
    }
    return outcome
  }

  /// Gets a merge that another machine has pushed. Without it the branch stays, and `transit clean` says why.
  private func fetchMerge(of listed: ListedTask) {
    do {
      let settings = try store.settings(of: listed.project)
      guard let merge = listed.task.work.code.merge, settings.pushes || listed.task.pullRequest != nil,
        let checkout = try review.checkout(of: listed.project).flatMap({ try Repository(at: $0) }),
        try !checkout.has(merge.commit ?? merge.base),
        let remote = try BaseBranch(among: Branches(of: checkout), settings)?.remoteName
      else { return }
      try RepositoryRemote(remote, of: checkout).update(merge.base)
    } catch {
      // The machine may be offline.
    }
  }

  /// Keeps a clean-up that has failed from being tried after every write. `transit merge` and `transit clean` still try.
  private func noteFailure(for task: TaskSummary) {
    do {
      var made = try review.worktrees.records.record(of: task.id)
      made?.cleanedUpFor = task.ending
      try review.worktrees.records.save(made, of: task.id)
    } catch {
      // Then it is tried again.
    }
  }
}

extension TaskSummary {
  /// Whether the window of a started agent still has a use. One that has given up or was approved may have more to say.
  fileprivate func needs(_ agent: LocalAgent) -> Bool {
    guard let run = agent.run, work.liveClaim?.handle != agent.handle else { return true }
    guard !run.isOver else { return false }
    return run.phase == .opening || (ending == nil && (status == .done || work.givenUp != nil))
  }
}
