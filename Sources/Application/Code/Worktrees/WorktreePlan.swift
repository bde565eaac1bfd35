import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// Where a started agent will work. Making the plan changes nothing, so it can refuse a start before the task is claimed.
struct WorktreePlan {
  private enum Place {
    /// A worktree that someone else has made for the task.
    case existing(path: String, branch: String)
    /// A worktree of Transit's, which may still have to be made.
    case own(TaskWorktree)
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
      place = .own(try Self.freeWorktree(for: task, in: repository, branch: branch))
    }
  }

  /// Makes the worktree if it is missing, and runs `prepare` in it once.
  /// - Returns: Where the work is, and the commit that it starts from if the branch is new.
  func carryOut(saying say: (String) -> Void) throws -> (path: String, branch: String, start: String?) {
    switch place {
    case .existing(let path, let branch): return (path, branch, nil)
    case .own(var worktree):
      var start: String?
      if !FileSystem.exists(worktree.path + "/.git") {
        let isEarlierWork =
          task.branch == worktree.branch && (!worktree.ownsBranch || task.work.code.mergeState == .unmerged)
        if branches.local[worktree.branch] == nil {
          start = try isEarlierWork ? earlierWork(on: worktree.branch) : upToDateBase(say)
        }
        worktree.ownsBranch = worktree.ownsBranch || start != nil
        worktree.isPrepared = false
        worktree.prepared = nil
        try worktrees.add(worktree, for: task.id, startingAt: start)
        if isEarlierWork { start = nil }
      }
      try prepare(worktree, say)
      return (worktree.path, worktree.branch, start)
    }
  }

  /// Returns the variables that keep an agent's `git add` away from the files that `prepare` has made.
  /// - Parameter file: Where to list those.
  func variablesThatHidePreparedFiles(listedIn file: String) throws -> [String: String] {
    guard let created = try worktrees.records.record(of: task.id)?.prepared?.created, !created.isEmpty else {
      return [:]
    }
    return try RepositoryWriter(repository).variables(ignoring: created.sorted(), listedIn: file)
  }

  private static func freeWorktree(for task: TaskSummary, in repository: Repository, branch: String) throws
    -> TaskWorktree
  {
    let worktree = TaskWorktree.new(for: task, in: repository.folder, branch: branch)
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
      } else if !settings.pushes {
        let machine = task.work.code.place?.machine ?? "another machine"
        throw TransitError.cannotStart(.workElsewhere(branch: branch, machine: machine))
      }
    }
    // A name from a task must never become an option of git's.
    guard !branch.hasPrefix("-") else { return nil }
    var worktree = try freeWorktree(for: task, in: repository, branch: branch)
    worktree.ownsBranch = false
    return .own(worktree)
  }

  /// Returns the latest commit of a branch that this machine no longer has, or has not had yet.
  private func earlierWork(on branch: String) throws -> String {
    if review.isLocal(task), let handed = task.work.code.handed, try repository.has(handed.commit) {
      return handed.commit
    }
    if settings.pushes, let remote = repository.pushRemote(of: branch) {
      try RepositoryRemote(remote, of: repository).update(branch)
    }
    return try required(Branches(of: repository).onRemote(branch), "the branch " + branch)
  }

  /// Returns the commit that a new branch starts from, after a fetch. It must have the code that the task comes after.
  private func upToDateBase(_ say: (String) -> Void) throws -> String {
    var remote = base.remote
    if let name = base.remoteName, remote != nil || settings.pushes {
      do { remote = try RepositoryRemote(name, of: repository).update(base.name) ?? remote } catch {
        say("Starting from \(base.name) as this machine has it. \(TransitError(error).message)")
      }
    }
    let commit = try start(local: base.local ?? base.commit, remote: remote ?? base.commit)
    let earlier = try review.store.read { try $0.histories(Set(task.after)).values.compactMap(\.summary) }
    for other in earlier where other.projectID == task.projectID {
      guard let merge = other.work.code.merge?.commit, !review.isLocal(other), try !repository.has(merge) else {
        continue
      }
      throw TransitError.cannotStart(.lacksEarlierWork(task: other.typedID, base: base.name))
    }
    return commit
  }

  /// Takes the remote's copy if the project pushes, so that the user's unpushed commits stay private. Otherwise it takes
  /// the newer one, and if the two have diverged, the one that merges go to.
  private func start(local: String, remote: String) throws -> String {
    if settings.pushes { return remote }
    if try repository.isAncestor(remote, of: local) { return local }
    if case .command = settings.merge { return remote }
    return try repository.isAncestor(local, of: remote) ? remote : local
  }

  private func prepare(_ made: TaskWorktree, _ say: (String) -> Void) throws {
    guard !made.isPrepared, let script = settings.prepare else { return }
    say("Running the prepare command.")
    var variables = try review.variables(for: task, in: project)
    variables["TRANSIT_WORKTREE"] = made.path
    variables["TRANSIT_BRANCH"] = made.branch
    let files = try required(Repository(worktreeAt: made.path), "the worktree " + made.path)
    // If an agent has worked here before, its files stay its own.
    let before = try PreparedFiles(in: files, besides: made.prepared)
    let result = try UserCommand(stoppingAtFailure: script, variables: variables, folder: made.path).run(
      timeLimit: settings.timeLimit)
    var worktree = made
    worktree.isPrepared = result.status == 0
    worktree.prepared = try PreparedFiles(in: files, besides: before)
    try worktrees.records.save(worktree, of: task.id)
    guard worktree.isPrepared else {
      throw TransitError.cannotStart(.prepareFailed(status: result.status, output: result.output))
    }
  }
}
