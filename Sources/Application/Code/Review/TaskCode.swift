import GitKit
import SystemKit
import TransitDomain

/// A task's code as it is at one moment, with everything that a review or a merge asks about it.
///
/// Making one reads the worktree once, so all its answers are about the same code. It changes nothing in the repository:
/// the objects that git needs go to a scratch folder, which lasts for the `ReviewService.withCode` call that made it.
final class TaskCode {
  let finder: CodeFinder
  let source: CodeSource
  let commits: TaskCommits
  let version: CodeVersion
  /// The uncommitted paths that `version` does not hold.
  let omissions: [Omission]
  /// The folders with the objects that the repository itself does not have. New ones go to the first.
  let objectFolders: [String]
  /// Whether the handoff had uncommitted files that this machine does not have.
  let lacksUncommittedFiles: Bool
  private var knownPaths: [String]?

  var task: TaskSummary { finder.task }
  var project: Project { finder.project }
  var repository: Repository { source.repository }

  /// The record of the worktree that the code is in, if Transit has made that.
  var ownWorktree: TaskWorktree? { finder.made?.path == source.worktree ? finder.made : nil }

  init(_ found: CodeSource, by finder: CodeFinder, scratch: String) throws {
    self.finder = finder
    objectFolders = [scratch] + (FileSystem.exists(finder.keptObjects) ? [finder.keptObjects] : [])
    var source = found
    try source.repository.keepObjects(in: scratch, reading: Array(objectFolders.dropFirst()))
    self.source = source
    let repository = source.repository
    commits = try TaskCommits(of: source, by: finder)
    let files: WorkingFiles
    if source.worktree != nil {
      files = try WorkingFiles.read(
        from: repository, leavingOut: finder.made?.path == source.worktree ? finder.made?.prepared : nil)
    } else if let recorded = source.recorded, try repository.has(recorded.tree) {
      files = WorkingFiles(tree: recorded.tree)
    } else {
      files = WorkingFiles(tree: try repository.tree(of: source.commit))
    }
    omissions = files.omissions
    lacksUncommittedFiles = source.recorded.map { $0.tree != files.tree } ?? false
    version = CodeVersion(
      commit: source.commit, tree: files.tree, from: commits.from,
      uncommitted: source.branches.trees[source.commit] == files.tree
        ? [] : try repository.changedPaths(from: source.commit, to: files.tree))
  }

  var hasChangedSinceHandoff: Bool {
    source.recorded == nil && task.work.code.current.map { !$0.hasSameCode(as: version) } == true
  }

  /// Whether a merge would bring in anything at all, or already has.
  func hasChanges() throws -> Bool { try !commits.others.isEmpty || !changedPaths().isEmpty }

  /// Returns the paths that the task's own work changes.
  func changedPaths() throws -> [String] {
    let paths = try knownPaths ?? repository.changedPaths(from: version.from, to: version.tree)
    knownPaths = paths
    return paths
  }

  /// Returns a commit that holds all the files, including uncommitted ones.
  func snapshot() throws -> String {
    version.uncommitted.isEmpty
      ? version.commit : try repository.scratchCommit(of: version.tree, parent: version.commit)
  }

  /// The commit with which Transit has merged this very code.
  var mergeCommit: String? {
    source.recorded != nil || task.work.code.handed?.tree == version.tree ? task.work.code.merge?.commit : nil
  }

  var search: ArrivalSearch { ArrivalSearch(for: version, mergedAs: mergeCommit, in: repository) }

  /// Whether the base branch has this code now, here or on the remote.
  func isMerged() throws -> Bool {
    guard let base = source.base else { return false }
    if try hasChanges() { return try !isPlainlyAbsent(from: base) && search.find(in: base.commits).isPresent }
    // A handoff that held only another task's commits has nothing left to show once those are merged.
    guard let handed = task.work.code.current, task.work.code.mergeState != .untracked else { return false }
    return try ArrivalSearch(for: handed, in: repository).find(in: base.commits).isPresent
  }

  /// Code can have arrived only with its own commit, with Transit's merge, or with a commit that changes its files.
  private func isPlainlyAbsent(from base: BaseBranch) throws -> Bool {
    guard !commits.isInBase, !source.isOnBase, mergeCommit == nil, let path = try changedPaths().first else {
      return false
    }
    return try base.commits.allSatisfy {
      try $0 == version.from || repository.commits(changing: path, in: $0, after: [version.commit]).isEmpty
    }
  }

  /// Returns the files of the worktree's set-up that any of the task's commits holds, even if a later one removes them.
  func committedPreparedFiles() throws -> [String] {
    guard let prepared = finder.made?.prepared, prepared.hasMadeAnything else { return [] }
    return try repository.pathsChanged(in: [version.commit], after: [version.from])
      .filter { prepared.created.contains($0) || prepared.wasIgnored($0) }.sorted()
  }

  /// Returns the task's worktree and the user's, which are where this machine has the repository's submodules.
  func folders(besides checkout: Repository) -> [String] { [source.worktree, checkout.root].compactMap { $0 } }

  /// Copies the objects of this code to a folder of Transit's, so that it can be shown after its branch is gone.
  func keep(in folder: String) throws {
    let sharesHistory =
      source.base != nil && !commits.warnings.contains(.noCommonHistory(base: source.base?.name ?? ""))
    let wanted = try snapshot()
    guard !(commits.isInBase || !sharesHistory) || wanted != version.commit else { return }
    let known = sharesHistory ? source.base?.commits ?? [] : [version.commit]
    try repository.pack(wanted, known: known, into: folder, reading: [objectFolders[0]])
  }

  /// Makes sure that the repository itself has a commit of this code, which only Transit may have kept.
  func copy(_ commit: String, to checkout: Repository) throws {
    guard try !checkout.has(commit) else { return }
    let known = try [version.commit, version.from].filter(checkout.has) + (source.base?.commits ?? [])
    try RepositoryWriter(checkout).receive(commit, known: known, from: repository)
  }

  /// Returns a commit in the repository that makes the changes from a commit to a tree. No branch will ever hold it.
  func scratchCommit(of tree: String, after parent: String, in checkout: Repository) throws -> String {
    let commit = try repository.scratchCommit(of: tree, parent: parent)
    try copy(commit, to: checkout)
    return commit
  }

  /// Returns the tree to compare this code with, to see what has changed since an earlier version. If the work was
  /// rebased meanwhile, that is the earlier version rebased in the same way. Returns nil if the version is lost.
  func counterpart(of earlier: CodeVersion) throws -> String? {
    guard try repository.has(earlier.from) else { return nil }
    var earlier = earlier
    if try !repository.has(earlier.tree) {
      guard try repository.has(earlier.commit) else { return nil }
      let tree = try repository.tree(of: earlier.commit)
      earlier = CodeVersion(commit: earlier.commit, tree: tree, from: earlier.from, uncommitted: [])
    }
    guard let trial = try repository.replay(from: earlier.from, to: earlier.tree, onto: version.from) else {
      return earlier.tree
    }
    // Each file that conflicts gets the new base's form, so that the diff shows how the agent has settled it.
    return trial.conflicts.isEmpty
      ? trial.tree : try repository.tree(trial.tree, taking: trial.conflicts, from: version.from)
  }
}
