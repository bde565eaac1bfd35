import GitKit
import SystemKit
import TransitDomain

/// Finds a task's code.
///
/// Until the handoff, it follows the agent: to the folder that a call comes from, and to a new branch in its worktree.
/// After the handoff, it stays with the branch that was recorded. No other worktree ever stands in for the task's own.
struct CodeFinder {
  let task: TaskSummary
  let project: Project
  /// The other tasks that name a branch in the same repository, whichever project they are in.
  let others: [TaskSummary]
  /// The tasks that had ended before this moment may be missing from `others`.
  let horizon: Timestamp
  /// What this task and each unfinished other one have handed over, including any code that they have rewritten since.
  let handoffs: [UUID: [CodeVersion]]
  var settings: ProjectSettings
  /// The folder of the project's repository on this machine.
  let checkout: String?
  /// The worktree that Transit has made for the task on this machine.
  let made: TaskWorktree?
  /// Whether the task's worktree was recorded on this machine. If not, its path means nothing here.
  let isLocal: Bool
  /// The machine that the code was last worked on, if it is known.
  let machine: String?
  /// The folder with the objects that Transit has kept of this task.
  let keptObjects: String

  private var record: CodeRecord { task.work.code }

  /// The task's worktree. If Transit's own has moved with the checkout, it is the new place.
  private var recordedWorktree: String? {
    guard let path = task.worktree else { return nil }
    return isLocal && !FileSystem.exists(path)
      ? made.flatMap { FileSystem.exists($0.path) ? $0.path : nil } ?? path : path
  }

  /// Whether a script has named another branch than the one that Transit recorded.
  private var isBranchNamedByScript: Bool { task.branch != nil && task.branch != record.place?.branch }

  /// Returns the code as the latest handoff left it, or else as the agent has it now.
  func find() throws -> CodeSource {
    guard let handed = try record.current ?? mergedAndCleanedUp(), !isBranchNamedByScript else {
      return try findCurrentWork(calledFrom: nil)
    }
    let repository = try repository()
    guard let repository, let source = try source(of: handed, in: repository) else { throw missing(in: repository) }
    return source
  }

  /// Returns the code as the agent has it now.
  /// - Parameter folder: The checkout that the agent calls from. It must be one of the task's repository.
  func findCurrentWork(calledFrom folder: String?) throws -> CodeSource {
    // On this machine there may only be the work of a claim that has lost.
    guard isLocal || folder != nil || made == nil else { throw missing(in: nil) }
    var fallback: CodeSource?
    var first: Repository?
    for path in [folder, isLocal ? recordedWorktree : nil].compactMap({ $0 }).withoutRepeats {
      guard let repository = try Repository(worktreeAt: path) else { continue }
      first = first ?? repository
      guard let source = try checkedOut(in: repository) else { continue }
      if isBranchNamedByScript ? source.branch == task.branch : isOwn(source) { return source }
      if fallback == nil || source.branch == task.branch { fallback = source }
    }
    guard let branch = task.branch else {
      if let fallback { return fallback }
      throw missing(in: first)
    }
    let repositories = [fallback?.repository, try repository()].compactMap { $0 }
    for repository in repositories {
      if let source = try source(ofBranch: branch, in: repository, Branches(of: repository)) { return source }
    }
    throw missing(in: repositories.first)
  }

  /// Returns the task's repository, opened at its worktree if that is there, and otherwise at the project's checkout.
  func repository() throws -> Repository? {
    guard isLocal, let path = recordedWorktree else { return try projectsCheckout() }
    if let own = try Repository(worktreeAt: path) { return own }
    guard let checkout = try projectsCheckout() else { return nil }
    guard FileSystem.exists(path + "/.git"), try checkout.worktrees().contains(where: { $0.path == path }) else {
      return checkout
    }
    // The checkout has been moved, and the worktree still points to its old place.
    try RepositoryWriter(checkout).repairWorktree(at: path)
    guard let repaired = try Repository(worktreeAt: path) else { throw TransitError.missingCode(.brokenWorktree(path)) }
    return repaired
  }

  /// Returns the worktree of the task's repository in which the user would type a git command.
  func usersCheckout() throws -> Repository {
    guard let own = try repository() else { throw missing(in: nil) }
    var found = own
    if own.folder != checkout {
      let linked = try projectsCheckout().flatMap { $0.sharedFolder == own.sharedFolder ? $0 : nil }
      found = try linked ?? own.worktrees().first.flatMap { try Repository(at: $0.path) } ?? own
    }
    guard found.root == nil, case let branches = try Branches(of: found),
      let base = BaseBranch(among: branches, settings)
    else {
      return found
    }
    return try branches.worktree(of: base.name).flatMap { try Repository(worktreeAt: $0) } ?? found
  }

  /// Returns the merged code of a task that was reopened, as long as no new work has begun.
  private func mergedAndCleanedUp() throws -> CodeVersion? {
    guard record.merge != nil, let branch = task.branch, let repository = try repository() else { return nil }
    return try Branches(of: repository).local[branch] == nil ? record.handed : nil
  }

  private func projectsCheckout() throws -> Repository? { try checkout.flatMap { try Repository(at: $0) } }

  /// Whether a checkout can hold this task's work: it is not on the base branch, nor on another task's.
  private func isOwn(_ source: CodeSource) -> Bool {
    guard let branch = source.branch else { return task.branch == nil }
    let isAnothers = others.contains { $0.branch == branch && !$0.isClosed }
    return !source.isOnBase && (branch == task.branch || !isAnothers || isRecordedOnBase(source))
  }

  private func isRecordedOnBase(_ source: CodeSource) -> Bool { task.branch == nil || task.branch == source.base?.name }

  private func checkedOut(in repository: Repository) throws -> CodeSource? {
    let branches = try Branches(of: repository)
    guard let commit = try branches.current.flatMap({ branches.local[$0] }) ?? repository.head() else { return nil }
    var source = source(in: repository, branches, branch: branches.current, commit: commit)
    source.worktree = repository.root
    return source
  }

  private func source(ofBranch name: String, in repository: Repository, _ branches: Branches) throws -> CodeSource? {
    guard let commit = branches.local[name] ?? branches.onRemote(name) else { return nil }
    var source = source(in: repository, branches, branch: name, commit: commit)
    guard let folder = try branches.worktree(of: name) else { return source }
    guard
      let holder = try branches.current == name && repository.root != nil ? repository : Repository(worktreeAt: folder)
    else {
      throw TransitError.missingCode(.brokenWorktree(folder))
    }
    // The user may have checked the branch out to try it. Their own uncommitted files are not the task's.
    guard holder.isLinked && isLocal || recordedWorktree == nil || (isLocal && recordedWorktree == folder) else {
      return source
    }
    source.repository = holder
    source.worktree = folder
    return source
  }

  private func source(of handed: CodeVersion, in repository: Repository) throws -> CodeSource? {
    let branches = try Branches(of: repository)
    if let live = try liveSource(of: handed, in: repository, branches) { return live }
    var source = source(in: repository, branches, branch: task.branch, commit: handed.commit)
    source.recorded = handed
    var reader = repository
    if FileSystem.exists(keptObjects) { try reader.keepObjects(in: keptObjects) }
    if try reader.has(handed.commit) { return source }
    // The commits of a squashed branch are pruned in time. The commit that merged them has the same changes.
    guard let merged = record.merge?.commit,
      let parent = try repository.commits([merged], excluding: [], limit: 1).first?.parents.first
    else { return nil }
    source = self.source(in: repository, branches, branch: task.branch, commit: merged)
    source.recorded = CodeVersion(commit: merged, tree: try repository.tree(of: merged), from: parent, uncommitted: [])
    return source
  }

  /// Returns the task's branch as it is now, or nil if it no longer stands for the task.
  private func liveSource(of handed: CodeVersion, in repository: Repository, _ branches: Branches) throws -> CodeSource?
  {
    if task.status.isTerminal, record.mergeState != .unmerged { return nil }
    guard isLocal || made == nil else { return nil }
    guard let name = task.branch, branches.local[name] != nil else {
      // The branch may have been renamed, or there was none.
      guard isLocal, repository.folder == recordedWorktree,
        repository.isLinked || task.branch == nil || repository.folder != checkout,
        let source = try checkedOut(in: repository), !source.isOnBase,
        !others.contains(where: { $0.branch != nil && $0.branch == source.branch }),
        try repository.isAncestor(handed.commit, of: source.commit)
      else { return nil }
      return source
    }
    guard let source = try source(ofBranch: name, in: repository, branches), !isReused(name) else { return nil }
    if source.isOnBase { return source.commit == handed.commit && isLocal ? source : nil }
    return try isLocal || repository.isAncestor(handed.commit, of: source.commit) ? source : nil
  }

  /// Whether another task has gone on with the branch since this one was handed over.
  private func isReused(_ branch: String) -> Bool {
    others.contains { other in
      guard other.branch == branch else { return false }
      guard let ours = record.start?.date, let theirs = other.work.code.start?.date else {
        return other.work.claim != nil
      }
      return theirs > ours || (other.work.claim != nil && !other.status.isHandoff)
    }
  }

  private func source(in repository: Repository, _ branches: Branches, branch: String?, commit: String) -> CodeSource {
    CodeSource(
      repository: repository, branches: branches, base: BaseBranch(among: branches, settings), branch: branch,
      commit: commit)
  }

  private func missing(in repository: Repository?) -> TransitError {
    let branch = task.branch ?? record.handed?.commit.shortHash
    if let branch, let machine, !isLocal || machine != Environment.machineName {
      return .missingCode(.onAnotherMachine(branch: branch, machine: machine, worktree: recordedWorktree))
    }
    guard let repository else {
      guard let branch else { return .missingCode(.noBranchNamed(task: task.label)) }
      if let path = recordedWorktree, FileSystem.exists(path + "/.git") { return .missingCode(.brokenWorktree(path)) }
      return .missingCode(.noCheckout(branch: branch, project: project.name, worktree: recordedWorktree))
    }
    return .missingCode(
      branch.map { .noSuchBranch($0, folder: repository.folder) } ?? .noCommit(folder: repository.folder))
  }
}
