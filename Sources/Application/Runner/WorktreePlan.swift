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
  private let base: Branches.Base
  private let place: Place
  private let review: ReviewService

  private var worktrees: TaskWorktrees { TaskWorktrees(places: review.store.places) }

  init(for task: TaskSummary, in project: Project, review: ReviewService) throws {
    self.task = task
    self.project = project
    self.review = review
    settings = try review.store.settings(of: project)
    guard let repository = try review.checkout(of: project).flatMap(Repository.init) else {
      throw TransitError.cannotStart(.noCheckout(project: project.name))
    }
    self.repository = repository
    let branches = try Branches(of: repository)
    self.branches = branches
    guard let base = branches.base(configured: settings.base, taskBranch: task.branch) else {
      throw TransitError.cannotStart(.noBase(project: project.name, configured: settings.base))
    }
    self.base = base
    let earlier = task.branch.flatMap { $0 == base.name || task.work.code.merge != nil ? nil : $0 }
    if let made = try TaskWorktrees(places: review.store.places).recorded(for: task.id),
      earlier ?? made.branch == made.branch
    {
      place = .own(made)
    } else if let earlier, let found = try Self.place(of: earlier, task, in: repository, branches, settings, review) {
      place = found
    } else {
      let branch = Self.branchName(for: task)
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
        let isEarlierWork = task.branch == worktree.branch && !worktree.ownsBranch
        if branches.local[worktree.branch] == nil {
          start = try isEarlierWork ? pushedWork(on: worktree.branch) : upToDateBase(say)
        }
        worktree.ownsBranch = worktree.ownsBranch || start != nil
        worktree.isPrepared = false
        try worktrees.add(worktree, for: task.id, startingAt: start)
        if isEarlierWork { start = nil }
      }
      try prepare(worktree, say)
      return (worktree.path, worktree.branch, start)
    }
  }

  /// For example, `t-42-retry-failed-phases`.
  private static func branchName(for task: TaskSummary) -> String {
    let words = FoldedText(task.name).text.split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
    return ([task.handle.lowercased()] + words.prefix(5).map { String($0.prefix(20)) }).joined(separator: "-")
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
    if let sharer { throw TransitError.cannotStart(.branchShared(branch, with: sharer.handle, task: task.handle)) }
    if let path = branches.worktree(of: branch) {
      guard FileSystem.kind(of: path + "/.git") == .folder else { return .existing(path: path, branch: branch) }
      throw TransitError.cannotStart(.branchInUse(branch, checkout: path, task: task.handle))
    }
    if branches.local[branch] ?? branches.remote[branch] == nil {
      guard task.work.code.handed != nil, !review.isLocal(task) else { return nil }
      let machine = task.work.code.place?.machine ?? "another machine"
      guard settings.pushes else { throw TransitError.cannotStart(.workElsewhere(branch: branch, machine: machine)) }
    }
    // A name from a task must never become an option of git's.
    guard !branch.hasPrefix("-") else { return nil }
    var worktree = try freeWorktree(for: task, in: repository, branch: branch)
    worktree.ownsBranch = false
    return .own(worktree)
  }

  private func pushedWork(on branch: String) throws -> String {
    if settings.pushes { try CodeRemote(of: repository).fetch(branch) }
    return try required(Branches(of: repository).remote[branch], "the branch " + branch)
  }

  /// Returns the newer of the local base branch and the remote's. It must have the code that the task comes after.
  private func upToDateBase(_ say: (String) -> Void) throws -> String {
    var remote = base.remote
    if remote != nil {
      do {
        try CodeRemote(of: repository).fetch(base.name)
        remote = try Branches(of: repository).remote[base.name]
      } catch {
        say("Starting from \(base.name) as this machine has it. \(TransitError(error).message)")
      }
    }
    let commit = try newer(of: base.commit, and: remote ?? base.commit)
    let earlier = try review.store.read { try $0.histories(Set(task.after)).values.compactMap(\.summary) }
    for other in earlier where other.projectID == task.projectID {
      guard let merge = other.work.code.merge?.commit, !review.isLocal(other), try !repository.has(merge) else {
        continue
      }
      throw TransitError.cannotStart(.lacksEarlierWork(task: other.handle, base: base.name))
    }
    return commit
  }

  /// If the two have diverged, the one wins that merges go to.
  private func newer(of local: String, and remote: String) throws -> String {
    if try local == remote || repository.isAncestor(remote, of: local) { return local }
    if case .command = settings.merge { return remote }
    return try settings.pushes || repository.isAncestor(local, of: remote) ? remote : local
  }

  private func prepare(_ made: TaskWorktree, _ say: (String) -> Void) throws {
    guard !made.isPrepared, let script = settings.prepare else { return }
    say("Running the prepare command.")
    var variables = try review.variables(for: task, in: project)
    variables["TRANSIT_WORKTREE"] = made.path
    variables["TRANSIT_BRANCH"] = made.branch
    let result = try UserCommand(script: script, variables: variables, folder: made.path).run(
      timeLimit: settings.timeLimit)
    guard result.status == 0 else {
      throw TransitError.cannotStart(.prepareFailed(status: result.status, output: result.output))
    }
    var worktree = made
    worktree.isPrepared = true
    try worktrees.record(worktree, for: task.id)
  }
}
