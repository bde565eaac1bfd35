import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// Where a started agent or the user will work. Making the plan changes nothing, so it can refuse a start before the task is claimed.
final class WorktreePlan {
  private enum Place {
    /// A worktree that someone else has made for the task.
    case existing(path: String, branch: String)
    /// A worktree of Transit's, which may still have to be made.
    case own(TaskWorktree)
  }

  /// A worktree that is ready.
  struct Outcome {
    let path: String
    let branch: String
    /// The commit that the work starts from, if the branch is new or was moved up.
    var start: String?
    /// What to tell whoever works there, if the branch lacks the work that the task comes after.
    var notice: String?
  }

  private let task: TaskSummary
  private let project: Project
  private let settings: ProjectSettings
  private let repository: Repository
  private let branches: Branches
  private let base: BaseBranch
  private let place: Place
  private let review: ReviewService

  private var worktrees: TaskWorktrees { review.worktrees }

  init(for task: TaskSummary, in project: Project, review: ReviewService) throws {
    self.task = task
    self.project = project
    self.review = review
    settings = try review.store.settings(of: project)
    guard let repository = try review.checkout(of: project).flatMap({ try Repository(at: $0) }) else {
      throw TransitError.cannotStart(.noCheckout(project: project.name))
    }
    self.repository = repository
    let branches = try Branches(of: repository)
    self.branches = branches
    guard let base = BaseBranch(among: branches, settings) else {
      throw TransitError.cannotStart(.noBase(project: project.name, configured: settings.base))
    }
    self.base = base
    let earlier = task.branch.flatMap { $0 == base.name || task.work.code.merge != nil ? nil : $0 }
    if let made = try review.worktrees.locate(task.id, checkout: repository.folder),
      [nil, made.branch].contains(earlier)
    {
      if !review.isLocal(task), let handed = task.work.code.handed, task.work.code.merge == nil,
        let tip = branches.local[made.branch],
        try !repository.isAncestor(handed.commit, of: tip)
      {
        throw TransitError.cannotStart(.staleWorktree(path: made.path, task: task.typedID))
      }
      place = .own(made)
    } else if let earlier, let found = try Self.place(of: earlier, task, in: repository, branches, settings, review) {
      place = found
    } else {
      let branch = TaskWorktree.branchName(for: task)
      if branches.local[branch] != nil {
        throw TransitError.cannotStart(.branchExists(branch, checkout: repository.folder))
      }
      place = .own(try Self.freeWorktree(for: task, in: repository, branch: branch, review))
    }
  }

  /// Makes the worktree if it is missing, and sets it up once.
  /// An agent and the user's shell may ask for it at the same moment, so they take turns.
  static func carryOut(for found: ListedTask, review: ReviewService, saying say: (String) -> Void) throws -> Outcome {
    try review.store.places.underLock(named: found.task.id.text) {
      try WorktreePlan(for: found.task, in: found.project, review: review).carryOut(saying: say)
    }
  }

  private func carryOut(saying say: (String) -> Void) throws -> Outcome {
    switch place {
    case .existing(let path, let branch):
      return try catchUp(Outcome(path: path, branch: branch), mayMove: false, say)
    case .own(var worktree):
      var outcome = Outcome(path: worktree.path, branch: worktree.branch)
      if worktree.isHalfMade || !FileSystem.exists(worktree.path + "/.git") {
        let isEarlierWork =
          task.branch == worktree.branch && (!worktree.ownsBranch || task.work.code.mergeState == .unmerged)
        let tip = branches.local[worktree.branch]
        let start = try tip != nil ? nil : isEarlierWork ? earlierWork(on: worktree.branch) : upToDateBase(say)
        worktree.ownsBranch = worktree.ownsBranch || start != nil
        worktree.isPrepared = false
        worktree.prepared = nil
        // A first attempt may have got as far as the branch.
        outcome.start = isEarlierWork ? nil : start ?? (worktree.isHalfMade && task.branch == nil ? tip : nil)
        try worktrees.add(&worktree, for: task.id, startingAt: start, saying: say)
      }
      if outcome.start == nil, !worktree.isHalfMade { outcome = try catchUp(outcome, mayMove: true, say) }
      try WorktreeSetUp(task: task, project: project, settings: settings, checkout: repository, review: review)
        .run(in: worktree, saying: say)
      return outcome
    }
  }

  /// Brings an earlier branch up to the base if it lacks the work that the task comes after, and has no commits of its own.
  private func catchUp(_ ready: Outcome, mayMove: Bool, _ say: (String) -> Void) throws -> Outcome {
    let merged = try earlierTasks().filter(\.isMerged)
    guard !merged.isEmpty, let worktree = try Repository(worktreeAt: ready.path), let tip = try worktree.head() else {
      return ready
    }
    let merges = merged.map(\.work.code.merge?.commit)
    if try merges.allSatisfy({ try $0.map { try repository.has($0) && repository.isAncestor($0, of: tip) } == true }) {
      return ready
    }
    let target = try upToDateBase(say)
    guard try !repository.isAncestor(target, of: tip) else { return ready }
    var outcome = ready
    if mayMove, try repository.isAncestor(tip, of: target), try RepositoryWriter(worktree).resetKeepingEdits(to: target)
    {
      outcome.start = target
    } else {
      outcome.notice = AgentNotice.isBehind(base.name, at: target)
    }
    return outcome
  }

  private func earlierTasks() throws -> [TaskSummary] {
    try review.store.read { try $0.histories(Set(task.after)).values.compactMap(\.summary) }.filter {
      $0.projectID == task.projectID
    }
  }

  private static func freeWorktree(
    for task: TaskSummary, in repository: Repository, branch: String, _ review: ReviewService
  ) throws
    -> TaskWorktree
  {
    let taken = try review.worktrees.records.all().filter { $0.key != task.id }.map(\.value.path)
    let worktree = TaskWorktree.new(for: task, in: repository.folder, branch: branch, besides: taken)
    if FileSystem.exists(worktree.path) { throw TransitError.cannotStart(.folderExists(worktree.path)) }
    return worktree
  }

  /// Returns where to go on with a task's earlier branch, or nil if that branch is gone and held no handoff.
  private static func place(
    of branch: String, _ task: TaskSummary, in repository: Repository, _ branches: Branches,
    _ settings: ProjectSettings,
    _ review: ReviewService
  ) throws -> Place? {
    var sharer: TaskSummary?
    try review.store.read { snapshot in
      try snapshot.forEachTask(includingFinished: false) {
        if $0.id != task.id, $0.projectID == task.projectID, $0.branch == branch, !$0.status.isTerminal { sharer = $0 }
      }
    }
    if let sharer { throw TransitError.cannotStart(.branchShared(branch, with: sharer.typedID, task: task.typedID)) }
    if let path = try branches.worktree(of: branch) {
      guard try Repository(worktreeAt: path)?.isLinked == false else { return .existing(path: path, branch: branch) }
      throw TransitError.cannotStart(.branchInUse(branch, checkout: path, task: task.typedID))
    }
    if branches.local[branch] ?? branches.onRemote(branch) == nil {
      guard let handed = task.work.code.handed else { return nil }
      if review.isLocal(task) {
        guard try task.work.code.mergeState == .unmerged && repository.has(handed.commit) else { return nil }
      } else if !settings.pushes, task.pullRequest == nil {
        let machine = task.work.code.place?.machine ?? "another machine"
        throw TransitError.cannotStart(.workElsewhere(branch: branch, machine: machine))
      }
    }
    // A name from a task must never become an option of git's.
    guard !branch.hasPrefix("-") else { return nil }
    var worktree = try freeWorktree(for: task, in: repository, branch: branch, review)
    worktree.ownsBranch = false
    return .own(worktree)
  }

  /// Returns the latest commit of a branch that this machine no longer has, or has not had yet.
  private func earlierWork(on branch: String) throws -> String {
    if review.isLocal(task), let handed = task.work.code.handed, try repository.has(handed.commit) {
      return handed.commit
    }
    if settings.pushes || task.pullRequest != nil, let remote = repository.pushRemote(of: branch) {
      try RepositoryRemote(remote, of: repository).update(branch)
    }
    return try required(Branches(of: repository).onRemote(branch), "the branch " + branch)
  }

  /// Returns the commit that a new branch starts from, after a fetch. It must have the code that the task comes after.
  private func upToDateBase(_ say: (String) -> Void) throws -> String {
    var remote = base.remote
    if let name = base.remoteName, remote != nil || settings.buildsOnRemote {
      do { remote = try RepositoryRemote(name, of: repository).update(base.name) ?? remote } catch {
        say("Starting from \(base.name) as this machine has it. \(TransitError(error).message)")
      }
    }
    let commit = try start(local: base.local ?? base.commit, remote: remote ?? base.commit)
    let copies = [base.local, remote].compactMap { $0 }
    for other in try earlierTasks() {
      if let merge = other.work.code.merge?.commit, try !repository.isAncestor(merge, of: commit),
        try copies.contains(where: { try repository.isAncestor(merge, of: $0) })
      {
        throw TransitError.cannotStart(.baseHasDiverged(task: other.typedID, base: base.name))
      }
      guard let merge = other.work.code.merge?.commit, !review.isLocal(other) || other.pullRequest != nil,
        try !repository.has(merge)
      else { continue }
      throw TransitError.cannotStart(.lacksEarlierWork(task: other.typedID, base: base.name))
    }
    return commit
  }

  /// Takes the remote's copy if the project pushes, so that the user's unpushed commits stay private. Otherwise it takes
  /// the newer one, and if the two have diverged, the one that merges go to.
  private func start(local: String, remote: String) throws -> String {
    if settings.buildsOnRemote { return remote }
    if try repository.isAncestor(remote, of: local) { return local }
    if case .command = settings.merge { return remote }
    if try earlierTasks().contains(where: { $0.pullRequest?.state == .merged }) { return remote }
    return try repository.isAncestor(local, of: remote) ? remote : local
  }
}

extension WorktreePlan.Outcome {
  /// Returns the write that records the branch and the worktree on the task.
  func write(through gate: TaskGate, in places: Places) throws -> TaskWriter.Checked {
    let summary = gate.task.summary
    var code = CodeRecord()
    code.place = places.place(branch: branch, worktree: path)
    code.start = start.map { CodeRecord.Start(commit: $0, date: gate.writer.transaction.now) }
    let edit = TaskEdit(metadata: code.place?.metadata ?? [:])
    var write = try gate.writer.validate(edit.fields(for: summary, in: gate.writer.transaction), for: summary)
    write.context.code = code
    return write
  }
}
