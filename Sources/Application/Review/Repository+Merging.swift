import GitKit
import SystemKit
import TransitDomain

// Merges that touch no worktree and no branch. Precondition for all: `keepObjects` has been called.
extension Repository {
  /// The result of a merge. If there are conflicts, the tree holds git's conflict markers.
  struct TrialMerge {
    let tree: String
    let conflicts: [String]
  }

  /// How many commits of the base branch are tried in the search for a squashed copy of some work.
  private static let arrivalSearchLimit: Int = 20

  /// Merges two commits.
  func merge(_ ours: String, _ theirs: String) throws -> TrialMerge {
    let result = try attempt(["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs])
    let fields = result.output.split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
    // Before 2.38, git has no `--write-tree`, and answers with its usage.
    if result.status == 129 { throw TransitError.cannotMerge(.oldGit) }
    guard result.status <= 1, let tree = fields.first else {
      throw GitError.failed(folder: folder, status: result.status, errors: result.errors)
    }
    let paths = Array(fields.dropFirst())
    return TrialMerge(tree: tree, conflicts: paths.isEmpty && result.status == 1 ? ["a renamed folder"] : paths)
  }

  /// Makes the changes of a version on top of another commit, as a cherry-pick would.
  func replay(_ version: CodeVersion, onto target: String) throws -> TrialMerge {
    guard target != version.from else { return TrialMerge(tree: version.tree, conflicts: []) }
    let start = try scratchCommit(of: version.from + "^{tree}", parent: nil)
    return try merge(
      scratchCommit(of: target + "^{tree}", parent: start), scratchCommit(of: version.tree, parent: start))
  }

  /// Whether a branch has received a version's changes by any route: a merge, a rebase or a squash.
  func hasArrived(_ version: CodeVersion, in target: String) throws -> Bool {
    if version.uncommitted.isEmpty, try isAncestor(version.commit, of: target) { return true }
    guard try has(version.tree), try has(version.from),
      let path = try changedPaths(from: version.from, to: version.tree).first
    else { return false }
    // Later commits may have changed the same lines again, so those that touch one of the files are tried too.
    let touching = try text([
      "--literal-pathspecs", "rev-list", "--first-parent", target, "^" + version.commit, "--", path,
    ]).lines.filter { !$0.isEmpty }
    guard !touching.isEmpty else { return false }
    return try ([target] + touching.suffix(Self.arrivalSearchLimit)).contains { commit in
      let trial = try replay(version, onto: commit)
      return try trial.conflicts.isEmpty && trial.tree == tree(of: commit)
    }
  }
}
