import GitKit
import SystemKit
import TransitDomain

/// A task's code as it is at one moment, with everything that a review or a merge asks about it.
///
/// Making one reads the worktree once, so all its answers are about the same code. It changes nothing in the repository:
/// the objects that git needs go to a scratch folder, which lasts for the `ReviewService.withCode` call that made it.
struct TaskCode {
  let task: TaskSummary
  let project: Project
  let source: CodeSource
  let commits: TaskCommits
  let version: CodeVersion
  /// The uncommitted paths that `version` does not hold.
  let omissions: [Omission]
  /// The folders with the objects that the repository itself does not have. New ones go to the first.
  let objectFolders: [String]
  /// Whether the handoff had uncommitted files that this machine does not have.
  let lacksUncommittedFiles: Bool

  var repository: Repository { source.repository }

  init(_ found: CodeSource, by finder: CodeFinder, scratch: String) throws {
    task = finder.task
    project = finder.project
    objectFolders = [scratch] + (FileSystem.exists(finder.keptObjects) ? [finder.keptObjects] : [])
    var source = found
    try source.repository.keepObjects(in: scratch, reading: Array(objectFolders.dropFirst()))
    self.source = source
    let repository = source.repository
    commits = try TaskCommits(of: source, record: task.work.code, among: finder.others, handoffs: finder.handoffs)
    let files: WorkingFiles
    if source.worktree != nil {
      files = try WorkingFiles.read(from: repository)
    } else if let recorded = source.recorded, try repository.has(recorded.tree) {
      files = WorkingFiles(tree: recorded.tree)
    } else {
      files = WorkingFiles(tree: try repository.tree(of: source.commit))
    }
    omissions = files.omissions
    lacksUncommittedFiles = source.recorded.map { $0.tree != files.tree } ?? false
    version = CodeVersion(
      commit: source.commit, tree: files.tree, from: commits.from,
      uncommitted: try repository.changedPaths(from: source.commit, to: files.tree))
  }

  var hasChangedSinceHandoff: Bool {
    source.recorded == nil && task.work.code.current.map { !$0.hasSameCode(as: version) } == true
  }

  /// Whether a merge would bring in anything at all, or already has.
  func hasChanges() throws -> Bool {
    try !commits.others.isEmpty || version.tree != repository.tree(of: version.from)
  }

  /// Returns a commit that holds all the files, including uncommitted ones.
  func snapshot() throws -> String {
    version.uncommitted.isEmpty
      ? version.commit : try repository.scratchCommit(of: version.tree, parent: version.commit)
  }

  /// Merges a commit of this code into a commit of the base branch.
  func merge(_ commit: String, into target: String) throws -> Repository.TrialMerge {
    guard commits.buildsOnMergedWork else { return try repository.merge(target, commit) }
    let own = CodeVersion(commit: commit, tree: try repository.tree(of: commit), from: version.from, uncommitted: [])
    return try repository.replay(own, onto: target)
  }

  /// Whether the base branch has this code, here or on the remote.
  func isMerged() throws -> Bool {
    guard let base = source.base else { return false }
    guard try hasChanges() else {
      // A handoff that held only another task's commits has nothing left to show once those are merged.
      guard let handed = task.work.code.current, task.work.code.mergeState != .untracked else { return false }
      return try base.commits.contains { try repository.hasArrived(handed, in: $0) }
    }
    if commits.isInBase, version.uncommitted.isEmpty { return true }
    if source.recorded != nil, task.work.code.merge != nil { return true }
    return try base.commits.contains { try repository.hasArrived(version, in: $0) }
  }

  /// Copies the objects of this code to a folder of Transit's, so that it can be shown after its branch is gone.
  func keep(in folder: String) throws {
    var packer = repository
    try packer.keepObjects(in: folder, reading: [objectFolders[0]])
    try FileSystem.makeDirectory(folder + "/pack")
    let sharesHistory =
      source.base != nil && !commits.warnings.contains(.noCommonHistory(base: source.base?.name ?? ""))
    let known = sharesHistory ? source.base?.commits ?? [] : [version.commit]
    let wanted = try snapshot()
    guard !(commits.isInBase || !sharesHistory) || wanted != version.commit else { return }
    let input = ([wanted] + known.map { "^" + $0 }).map { $0 + "\n" }.joined()
    _ = try packer.run(
      ["pack-objects", "--quiet", "--revs", "--missing=allow-any", folder + "/pack/pack"], input: Array(input.utf8))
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
    do {
      let trial = try repository.replay(earlier, onto: version.from)
      return try trial.conflicts.isEmpty ? trial.tree : withoutMarkers(trial)
    } catch TransitError.cannotMerge(.oldGit) {
      return earlier.tree
    }
  }

  /// Puts back the new base's form of each file that conflicts, so that the diff shows how the agent has settled it.
  private func withoutMarkers(_ trial: Repository.TrialMerge) throws -> String {
    try FileSystem.withTemporaryDirectory(named: "transit") { scratch in
      let indexed = repository.withIndex(at: scratch + "/index")
      _ = try indexed.run(["read-tree", trial.tree])
      let removals = trial.conflicts.flatMap {
        Array("0 \(String(repeating: "0", count: trial.tree.count))\t\($0)\0".utf8)
      }
      let entries = try repository.run(
        ["--literal-pathspecs", "ls-tree", "-r", "-z", "--full-tree", version.from, "--"] + trial.conflicts)
      _ = try indexed.run(["update-index", "-z", "--index-info"], input: removals + entries)
      return try indexed.text(["write-tree", "--missing-ok"])
    }
  }
}
