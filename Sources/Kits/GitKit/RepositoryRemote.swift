import SystemKit

/// One remote of one of the user's repositories.
package struct RepositoryRemote: Sendable {
  private static let fetchOptions: [String] = [
    "--progress", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head",
  ]

  package let name: String
  private let git: Git

  /// - Parameters:
  ///   - repository: The worktree that git runs in, and whose `pre-push` hook it runs.
  ///   - mayPrompt: Whether git may ask for a password on the terminal.
  package init(_ name: String, of repository: Repository, mayPrompt: Bool = false) {
    self.name = name
    git = Git.asUser(in: repository.root ?? repository.folder).prompting(mayPrompt)
  }

  /// Updates this machine's copy of a branch, and returns its commit. Returns nil if the remote has no such branch.
  @discardableResult
  package func fetch(_ branch: String) throws(GitError) -> String? {
    let copy = "refs/remotes/\(name)/\(branch)"
    let result = try reading.setting("core.hooksPath=/dev/null").attempt(
      ["fetch"] + Self.fetchOptions + ["--", name, "+\(try reference(to: branch)):\(copy)"])
    if result.status == 0 { return try git.text(["rev-parse", "--verify", copy]) }
    guard git.failure(result).mentions("couldn't find remote ref") else { throw git.failure(result) }
    return nil
  }

  /// Gets a commit that may be on no branch any more.
  package func fetch(commit: String) throws(GitError) {
    try reading.setting("core.hooksPath=/dev/null").output(["fetch"] + Self.fetchOptions + ["--", name, commit])
  }

  /// Returns the commit that the remote has on a branch now, or nil if it has no such branch.
  package func commit(of branch: String) throws(GitError) -> String? {
    let reference = try reference(to: branch)
    let lines = try reading.output(["ls-remote", "--", name, reference]).lines
    return lines.first { $0.hasSuffix("\t" + reference) }.map { String($0.prefix { $0 != "\t" }) }
  }

  /// Moves a branch to a commit, or deletes it, provided that the remote still has `old` on it.
  /// - Parameter old: With nil, the branch must not exist.
  package func push(_ commit: String?, to branch: String, replacing old: String?, runsHook: Bool = true)
    throws(GitError)
  {
    let reference = try reference(to: branch)
    let options = ["--progress", "--no-follow-tags", "--recurse-submodules=no"] + (runsHook ? [] : ["--no-verify"])
    let lease = "--force-with-lease=\(reference):\(old ?? "")"
    let result = try git.attempt(["push", lease] + options + ["--", name, "\(commit ?? ""):\(reference)"])
    // A `pre-push` hook may give its reason on either stream.
    guard result.status == 0 else {
      throw .failed(folder: git.folder, status: result.status, errors: result.text + result.errors)
    }
  }

  /// Git reports its progress, so two minutes of silence mean that the remote is gone. A push may wait for a hook.
  private var reading: Git {
    var git = git
    if !git.hasTerminal { git.silenceLimit = .seconds(120) }
    return git
  }

  /// Returns the full name of a branch. Throws if git would read it as anything else, such as a pattern.
  private func reference(to branch: String) throws(GitError) -> String {
    guard try Git(folder: "/").textIfAny(["check-ref-format", "refs/heads/" + branch]) != nil else {
      throw .failed(folder: git.folder, status: 1, errors: "'\(branch)' is not a valid branch name")
    }
    return "refs/heads/" + branch
  }
}
