import SystemKit
import TransitDomain

/// Where a task's code is on this machine.
struct CodeSource {
  var repository: Repository
  let branches: Branches
  let base: Branches.Base?
  let branch: String?
  /// The task's latest commit.
  let commit: String
  /// The folder whose uncommitted files belong to the task, if there is one.
  var worktree: String?
  /// Set if the branch no longer stands for this task, so that the code is what was handed over.
  var recorded: CodeVersion?

  var isOnBase: Bool { branch != nil && branch == base?.name }
}

/// Finds a task's code.
///
/// Until the handoff, it follows the agent: to the folder that a call comes from, and to a new branch in its worktree.
/// After the handoff, it stays with the branch that was recorded.
struct CodeFinder {
  let task: TaskSummary
  let project: Project
  /// The other tasks that name a branch.
  let others: [TaskSummary]
  /// The commits that each unfinished one of those has handed over, including any that it has rewritten since.
  let handoffs: [UUID: [String]]
  let configuredBase: String?
  /// The folder of the project's repository on this machine.
  let checkout: String?
  /// Whether the task's worktree was recorded on this machine. If not, its path means nothing here.
  let isLocal: Bool
  /// The machine that the code was last worked on, if it is known.
  let machine: String?
  /// The folder with the objects that Transit has kept of this task.
  let keptObjects: String

  private var record: CodeRecord { task.work.code }
  private var recordedWorktree: String? { task.metadata["git.worktree"] }

  /// Whether a script has named another branch than the one that Transit recorded.
  private var isBranchNamedByScript: Bool { task.branch != nil && task.branch != record.place?.branch }

  /// Returns the code as the latest handoff left it, or else as the agent has it now.
  func find() throws -> CodeSource {
    guard let handed = record.current, !isBranchNamedByScript else { return try findCurrentWork(calledFrom: nil) }
    let repositories = repositories()
    for repository in repositories {
      if let source = try source(of: handed, in: repository) { return source }
    }
    throw missing(in: repositories.first)
  }

  /// Returns the code as the agent has it now.
  /// - Parameter folder: The checkout that the agent calls from. It must be one of the task's repository.
  func findCurrentWork(calledFrom folder: String?) throws -> CodeSource {
    let folders = [folder, isLocal ? recordedWorktree : nil].compactMap { $0 }
    var fallback: CodeSource?
    for repository in folders.compactMap(Repository.init) {
      guard let source = try checkedOut(in: repository) else { continue }
      if isBranchNamedByScript ? source.branch == task.branch : isOwn(source) { return source }
      if fallback == nil || source.branch == task.branch { fallback = source }
    }
    guard let branch = task.branch else {
      if let fallback { return fallback }
      throw missing(in: folders.lazy.compactMap(Repository.init).first)
    }
    let repositories = [fallback?.repository].compactMap { $0 } + repositories()
    for repository in repositories {
      if let source = try source(ofBranch: branch, in: repository, Branches(of: repository)) { return source }
    }
    throw missing(in: repositories.first)
  }

  func repositories() -> [Repository] {
    let own = isLocal ? recordedWorktree.flatMap(Repository.init) : nil
    return [own ?? checkout.flatMap(Repository.init)].compactMap { $0 }
  }

  /// Whether a checkout can hold this task's work: it is not on the base branch, nor on another task's.
  private func isOwn(_ source: CodeSource) -> Bool {
    guard let branch = source.branch else { return task.branch == nil }
    let isAnothers = others.contains { $0.branch == branch && !$0.status.isTerminal && $0.projectID == task.projectID }
    return !source.isOnBase && (branch == task.branch || !isAnothers || isRecordedOnBase(source))
  }

  private func isRecordedOnBase(_ source: CodeSource) -> Bool { task.branch == nil || task.branch == source.base?.name }

  private func checkedOut(in repository: Repository) throws -> CodeSource? {
    let branches = try Branches(of: repository)
    let commit = try branches.current.flatMap { branches.local[$0] } ?? head(of: repository)
    guard let commit else { return nil }
    var source = source(in: repository, branches, branch: branches.current, commit: commit)
    source.worktree = branches.current.flatMap(branches.worktree) ?? repository.folder
    return source
  }

  private func head(of repository: Repository) throws -> String? {
    try repository.attempt(["rev-parse", "--verify", "--quiet", "HEAD"]).text.trimmed.unlessBlank
  }

  private func source(ofBranch name: String, in repository: Repository, _ branches: Branches) -> CodeSource? {
    guard let commit = branches.local[name] ?? branches.remote[name] else { return nil }
    var source = source(in: repository, branches, branch: name, commit: commit)
    source.worktree = branches.worktree(of: name)
    if let folder = source.worktree, branches.current != name {
      source.repository = Repository(at: folder) ?? repository
    }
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
      let commit = try repository.commits([merged], excluding: [], options: ["-1"]).first,
      let parent = commit.parents.first
    else { return nil }
    source = self.source(in: repository, branches, branch: task.branch, commit: merged)
    source.recorded = CodeVersion(commit: merged, tree: try repository.tree(of: merged), from: parent, uncommitted: [])
    return source
  }

  /// Returns the task's branch as it is now, or nil if it no longer stands for the task.
  private func liveSource(of handed: CodeVersion, in repository: Repository, _ branches: Branches) throws -> CodeSource?
  {
    if task.status.isTerminal, record.mergeState != .unmerged { return nil }
    guard let name = task.branch, branches.local[name] != nil else {
      // The branch may have been renamed, or there was none.
      guard isLocal, repository.folder == recordedWorktree, let source = try checkedOut(in: repository),
        !source.isOnBase,
        !others.contains(where: { $0.branch != nil && $0.branch == source.branch }),
        try repository.isAncestor(handed.commit, of: source.commit)
      else { return nil }
      return source
    }
    guard let source = source(ofBranch: name, in: repository, branches), !isReused(name) else { return nil }
    if source.isOnBase { return source.commit == handed.commit && isLocal ? source : nil }
    return try isLocal || repository.isAncestor(handed.commit, of: source.commit) ? source : nil
  }

  /// Whether another task has gone on with the branch since this one was handed over.
  private func isReused(_ branch: String) -> Bool {
    others.contains { other in
      guard other.branch == branch, other.projectID == task.projectID else { return false }
      guard let ours = record.start?.date, let theirs = other.work.code.start?.date else {
        return other.work.claim != nil
      }
      return theirs > ours || (other.work.claim != nil && !other.status.isHandoff)
    }
  }

  private func source(in repository: Repository, _ branches: Branches, branch: String?, commit: String) -> CodeSource {
    let base = branches.base(configured: configuredBase, taskBranch: branch)
    return CodeSource(repository: repository, branches: branches, base: base, branch: branch, commit: commit)
  }

  private func missing(in repository: Repository?) -> TransitError {
    let branch = task.branch ?? record.handed?.commit.shortHash
    if let branch, let machine, !isLocal || machine != Environment.machineName {
      return .missingCode(.onAnotherMachine(branch: branch, machine: machine, worktree: recordedWorktree))
    }
    guard let repository else {
      guard let branch else { return .missingCode(.noBranchNamed(task: task.label)) }
      return .missingCode(.noCheckout(branch: branch, project: project.name, worktree: recordedWorktree))
    }
    return .missingCode(
      branch.map { .noSuchBranch($0, folder: repository.folder) } ?? .noCommit(folder: repository.folder))
  }
}
