import SystemKit

/// One worktree, as its repository lists it. Its folder may have been deleted or moved since.
package struct ListedWorktree: Equatable, Sendable {
  package fileprivate(set) var path: String
  package fileprivate(set) var branch: String?
  package fileprivate(set) var isLocked: Bool = false
  /// Whether `path` is only the git folder, because the repository does not record where its first worktree is.
  package fileprivate(set) var isUnlocated: Bool = false
}

extension Repository {
  /// Returns the worktrees, with the repository's own folder first.
  package func worktrees() throws(GitError) -> [ListedWorktree] {
    var found: [ListedWorktree] = []
    var isBare = false
    for line in try git.output(["worktree", "list", "--porcelain"]).lines {
      if line.hasPrefix("worktree ") { found.append(ListedWorktree(path: String(line.dropFirst("worktree ".count)))) }
      guard let last = found.indices.last else { continue }
      if line.hasPrefix("branch refs/heads/") {
        found[last].branch = String(line.dropFirst("branch refs/heads/".count))
      }
      if line.hasPrefix("locked") { found[last].isLocked = true }
      if line == "bare" { isBare = true }
    }
    // For a submodule, and for a separate git folder, git names the git folder in place of the first worktree.
    if !isBare, let first = found.first, FileSystem.resolved(first.path) == sharedFolder {
      let located = try isLinked ? Repository(at: sharedFolder)?.root : root
      found[0].path = located ?? sharedFolder
      found[0].isUnlocated = located == nil
    }
    return found
  }

  /// Returns what git is in the middle of in this worktree, such as "rebase", or nil if it is idle.
  package func operationInProgress() throws(GitError) -> String? {
    if Self.rebaseFolders.contains(where: { FileSystem.exists(gitFolder + "/" + $0) }) { return "rebase" }
    let operations = [("MERGE_HEAD", "merge"), ("CHERRY_PICK_HEAD", "cherry-pick"), ("REVERT_HEAD", "revert")]
    let answers = try git.output(["cat-file", "--batch-check=%(objecttype)"], input: operations.map(\.0).asLines).lines
    return zip(operations, answers).first { $0.1 == "commit" }?.0.1
  }

  /// Returns the worktree that is rebasing a branch. Git does not list such a branch as checked out.
  package func worktree(rebasing branch: String) throws -> String? {
    func firstLine(of path: String) throws -> String? { try FileSystem.contents(of: path)?.lines.first }
    let linked = try FileSystem.names(in: sharedFolder + "/worktrees").map { sharedFolder + "/worktrees/" + $0 }
    for folder in [sharedFolder] + linked where FileSystem.kind(of: folder) == .folder {
      let names = try Self.rebaseFolders.map { try firstLine(of: "\(folder)/\($0)/head-name") }
      guard names.contains("refs/heads/" + branch) else { continue }
      return try firstLine(of: folder + "/gitdir").map(FileSystem.parent) ?? worktrees().first?.path
    }
    return nil
  }

  /// Returns the names of this worktree's submodules that have a commit which none of their remotes had when last fetched.
  /// Git keeps those repositories in the worktree's git folder, so they go with it.
  package func submodulesWithUnpushedCommits() throws -> [String] {
    func search(_ folder: String, named name: String) throws -> [String] {
      guard FileSystem.kind(of: folder) == .folder else { return [] }
      guard FileSystem.kind(of: folder + "/HEAD") == .file else {
        return try FileSystem.names(in: folder).sorted().flatMap {
          try search(folder + "/" + $0, named: name.isEmpty ? $0 : name + "/" + $0)
        }
      }
      let tips = ["--ignore-missing", "HEAD", "refs/stash", "--branches"]
      let unpushed = try Git.readOnly(in: folder).output(
        ["--git-dir=.", "--work-tree=.", "rev-list", "-1"] + tips + ["--not", "--remotes", "--tags", "--"])
      return try (unpushed.isEmpty ? [] : [name]) + search(folder + "/modules", named: name)
    }
    return try search(gitFolder + "/modules", named: "")
  }

  /// Lets a new worktree use this one's git-crypt keys, which that filter looks for in each worktree's own git folder.
  func shareFilterKeys(withGitFolder other: String) throws {
    guard FileSystem.exists(gitFolder + "/git-crypt") else { return }
    try FileSystem.makeLink(at: other + "/git-crypt", to: FileSystem.resolved(gitFolder + "/git-crypt"))
  }

  private static let rebaseFolders: [String] = ["rebase-merge", "rebase-apply"]
}
