import SystemKit

/// Changes the branches and worktrees of one of the user's repositories, with git's own commands and the user's settings.
package struct RepositoryWriter: Sendable {
  package let repository: Repository
  let git: Git

  package init(_ repository: Repository) {
    self.repository = repository
    git = Git.asUser(in: repository.root ?? repository.folder)
  }

  /// Adds a worktree for a branch.
  /// - Parameters:
  ///   - commit: Where to create the branch, or nil if it exists.
  ///   - withFiles: If it is false, the folder stays empty until `checkOutMissingFiles` is called in it.
  package func addWorktree(at path: String, branch: String, startingAt commit: String?, withFiles: Bool = true) throws {
    let target = commit.map { ["--no-track", "-b", branch, "--", path, $0] } ?? ["--", path, branch]
    // Without the force, git refuses a folder that has been deleted but is still on its list.
    let options = ["--quiet", "--force"] + (withFiles ? [] : ["--no-checkout"])
    try whileNoWorktreeIsAdded { try git.output(["worktree", "add"] + options + target) }
    guard !withFiles, let added = try Repository(worktreeAt: path) else { return }
    try repository.shareFilterKeys(withGitFolder: added.gitFolder)
    try RepositoryWriter(added).git.output(["read-tree", "HEAD"])
  }

  /// Writes each tracked file that this worktree lacks.
  package func checkOutMissingFiles() throws(GitError) {
    try git.output(["checkout-index", "-u", "-z", "--stdin"], input: git.output(["ls-files", "-z", "--deleted"]))
  }

  /// Lifts the lock that git leaves on a worktree if it is killed while it makes that. There may be none.
  package func unlockWorktree(at path: String) throws(GitError) {
    _ = try git.attempt(["worktree", "unlock", "--", path])
  }

  /// Takes a worktree off git's list, together with the repositories of its submodules.
  /// Precondition: its folder is gone, since git would otherwise delete the ignored files in it.
  package func forgetWorktree(at path: String) throws(GitError) {
    precondition(!FileSystem.exists(path))
    let result = try git.attempt(["worktree", "remove", "--", path])
    guard result.status == 0 || git.failure(result).mentions("is not a working tree") else { throw git.failure(result) }
  }

  /// Connects a worktree to this repository again, after either has been moved.
  package func repairWorktree(at path: String) throws(GitError) { try git.output(["worktree", "repair", path]) }

  /// Creates a branch. It throws if there is one of that name.
  package func createBranch(_ name: String, at commit: String) throws(GitError) {
    try git.output(["update-ref", "-m", "transit", "refs/heads/" + name, commit, ""])
  }

  /// Deletes a branch. It throws if the branch is no longer at `tip`.
  package func deleteBranch(_ name: String, at tip: String) throws(GitError) {
    try git.output(["update-ref", "-d", "refs/heads/" + name, tip])
  }

  /// Moves the branch that is checked out here to a commit of its working files, which stay as they are.
  package func adopt(_ commit: String, on branch: String, after parent: String) throws(GitError) {
    try git.output(["update-ref", "refs/heads/" + branch, commit, parent])
    try git.output(["reset", "--quiet"])
  }

  /// Moves the branch that is checked out here, with its files. Returns false, and changes nothing, if git refuses, as it
  /// does when an uncommitted file is in the way.
  package func resetKeepingEdits(to commit: String) throws(GitError) -> Bool {
    try git.attempt(["reset", "--quiet", "--keep", commit]).status == 0
  }

  /// Returns the untracked files that git ignores and that also match the patterns in a file.
  package func ignoredFiles(matching patternFile: String) throws(GitError) -> [String] {
    let matching = try git.output(["ls-files", "-z", "--others", "--ignored", "--exclude-from=" + patternFile])
    let result = try git.attempt(["check-ignore", "-z", "--stdin"], input: matching)
    guard result.status <= 1 else { throw git.failure(result) }
    return result.output.fields
  }

  /// Makes a commit that no branch holds, under the user's name and with their signature. No hook runs.
  package func commit(_ tree: String, after parent: String, message: String, mayPrompt: Bool) throws(GitError) -> String
  {
    let signs = try git.textIfAny(["config", "--type=bool", "commit.gpgSign"]) == "true"
    return try git.prompting(mayPrompt).text(
      ["commit-tree", tree + "^{tree}", "-p", parent, "-m", message] + (signs ? ["-S"] : []))
  }

  /// Copies a commit, with what it adds to the `known` ones, from the folders that `source` keeps its objects in.
  package func receive(_ commit: String, known: [String], from source: Repository) throws {
    let present = try known.filter(source.has)
    let pack = try source.git.output(
      ["pack-objects", "--quiet", "--revs", "--missing=allow-any", "--stdout"],
      input: ([commit] + present.map { "^" + $0 }).asLines)
    try git.with("GIT_NO_LAZY_FETCH", "1").output(["unpack-objects", "-q"], input: pack)
  }

  /// Stores some working files through the user's filters, and returns the tree of a commit with them. The worktree and
  /// its index stay as they are.
  /// - Parameter files: A tree that `source` can read. The paths in which it differs from the commit are stored.
  package func tree(of commit: String, withWorkingFilesIn files: String, knownTo source: Repository) throws -> String {
    try FileSystem.withTemporaryDirectory(named: "transit") { scratch in
      let indexed = git.with("GIT_INDEX_FILE", scratch + "/index").setting("core.hooksPath=/dev/null")
      try indexed.output(["read-tree", commit])
      try indexed.updateIndex(from: source.rawChangedPaths(from: commit, to: files).split(separator: 0))
      return try indexed.text(["write-tree"])
    }
  }

  /// Returns those of some paths that have uncommitted changes, as the user's filters see them.
  package func editedPaths(among paths: [String]) throws(GitError) -> [String] {
    guard !paths.isEmpty else { return [] }
    let command = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=no"]
    let edited = try git.with("GIT_OPTIONAL_LOCKS", "0").output(command).split(separator: 0).map {
      $0.dropFirst(3).text
    }
    return edited.filter(Set(paths).contains)
  }

  /// Returns the variables that make git ignore some more paths, on top of the user's own list.
  /// - Parameter file: Where to write the list.
  package func variables(ignoring paths: [String], listedIn file: String) throws -> [String: String] {
    let usual = (Environment["XDG_CONFIG_HOME"] ?? Environment.homeDirectory + "/.config") + "/git/ignore"
    let own = try FileSystem.contents(of: git.textIfAny(["config", "--type=path", "core.excludesFile"]) ?? usual) ?? []
    let patterns = paths.map { "/" + $0.flatMap { "\\*?[ ".contains($0) ? "\\\($0)" : "\($0)" } }
    try FileSystem.replace(file, with: own + [0x0A] + patterns.asLines)
    // Some agent clients drop variables with KEY in their names, which rules out GIT_CONFIG_KEY_0.
    return ["GIT_CONFIG_PARAMETERS": "'core.excludesFile=" + file.replacing("'", with: #"'\''"#) + "'"]
  }

  /// Git can trip over another worktree that is half made.
  func whileNoWorktreeIsAdded(_ body: () throws -> Void) throws {
    let lock = FileLock(on: try File(repository.sharedFolder + "/objects"))
    try lock.acquire()
    defer { lock.release() }
    try body()
  }
}
