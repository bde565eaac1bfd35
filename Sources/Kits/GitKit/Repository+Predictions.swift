import SystemKit

// Merges that touch no worktree and no branch. They only answer questions, and their results are never committed.
// Precondition for all: `keepObjects` has been called.
extension Repository {
  /// The result of a merge. If there are conflicts, the tree holds git's conflict markers.
  package struct TrialMerge: Sendable {
    package let tree: String
    package let conflicts: [String]
  }

  /// Returns the paths in which a merge into a branch would conflict, or nil if git cannot predict the merge.
  ///
  /// It cannot before version 2.38, or if the result depends on the user's merge driver or options.
  /// - Parameter start: If it is given, only the changes from there to `theirs` are applied, as in a cherry-pick.
  package func predictConflicts(merging theirs: String, after start: String?, into ours: String, branch: String)
    throws(GitError) -> [String]?
  {
    var cautious = self
    cautious.git.settings += mergeDrivers.map { "merge.\($0).driver=false" }
    let trial =
      if let start { try cautious.replay(from: start, to: theirs, onto: ours) } else {
        try cautious.merge(ours, theirs)
      }
    guard let conflicts = trial?.conflicts, !conflicts.isEmpty else { return trial?.conflicts }
    let settles = ["branch.\(branch).mergeoptions", "merge.default", "merge.renormalize"]
    guard settles.allSatisfy({ configuration[$0] == nil }) else { return nil }
    guard !mergeDrivers.isEmpty else { return conflicts }
    let drivers = try attribute("merge", of: conflicts.asFields)
    let certain = zip(conflicts, drivers).filter { !mergeDrivers.contains($0.1) }.map(\.0)
    return certain.isEmpty ? nil : certain
  }

  /// Makes the changes between two trees on top of a commit, as a cherry-pick would. Returns nil before git 2.38.
  package func replay(from old: String, to new: String, onto target: String) throws(GitError) -> TrialMerge? {
    guard target != old else { return TrialMerge(tree: try tree(of: new), conflicts: []) }
    let start = try scratchCommit(of: old, parent: nil)
    return try merge(scratchCommit(of: target, parent: start), scratchCommit(of: new, parent: start))
  }

  /// Whether a commit already has the changes between two trees, so that making them again would change nothing.
  package func commit(_ target: String, hasChangesFrom old: String, to new: String) throws -> Bool {
    let paths = Set(try changedPaths(from: old, to: new))
    if try paths.isDisjoint(with: changedPaths(from: new, to: target)) { return true }
    guard try paths.isSubset(of: changedPaths(from: old, to: target)) else { return false }
    if let trial = try replay(from: old, to: new, onto: target) {
      return try trial.conflicts.isEmpty && trial.tree == tree(of: target)
    }
    let patch = try patch(from: old, to: new, withBinaryFiles: true)
    return try withIndex(of: target) {
      try $0.attempt(["apply", "--cached", "--check", "--reverse", "--whitespace=nowarn"], input: patch).status == 0
    }
  }

  /// Returns a tree in which some paths are as another tree has them.
  package func tree(_ tree: String, taking paths: [String], from other: String) throws -> String {
    let removals = paths.map { "0 \(String(repeating: "0", count: tree.count))\t\($0)" }.asFields
    let entries = try git.output(["--literal-pathspecs", "ls-tree", "-r", "-z", "--full-tree", other, "--"] + paths)
    return try withIndex(of: tree) { indexed in
      try indexed.output(["update-index", "-z", "--index-info"], input: removals + entries)
      return try indexed.text(["write-tree", "--missing-ok"])
    }
  }

  private func merge(_ ours: String, _ theirs: String) throws(GitError) -> TrialMerge? {
    let result = try git.attempt(["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs])
    // Before 2.38, git has no `--write-tree`, and answers with its usage.
    if result.status == 129 { return nil }
    guard result.status <= 1, let tree = result.output.fields.first else { throw git.failure(result) }
    let paths = Array(result.output.fields.dropFirst())
    return TrialMerge(tree: tree, conflicts: paths.isEmpty && result.status == 1 ? ["a renamed folder"] : paths)
  }

  private func withIndex<Value>(of tree: String, _ body: (Git) throws -> Value) throws -> Value {
    try FileSystem.withTemporaryDirectory(named: "transit") { scratch in
      var indexed = git.with("GIT_INDEX_FILE", scratch + "/index")
      indexed.folder = root ?? folder
      try indexed.output(["read-tree", tree])
      return try body(indexed)
    }
  }
}
