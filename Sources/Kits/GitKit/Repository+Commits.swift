import SystemKit

package struct GitCommit: Equatable, Sendable {
  fileprivate static let format: String = "%H%x09%P%x09%at%x09%ct%x09%s"

  package let hash: String
  package let parents: [String]
  /// When it was first written, and when it was last rewritten, in seconds.
  package let authorTime: Int
  package let commitTime: Int
  package let subject: String

  fileprivate init?(line: String) {
    let parts = line.split(separator: "\t", maxSplits: 4, omittingEmptySubsequences: false)
    guard parts.count == 5 else { return nil }
    hash = String(parts[0])
    parents = parts[1].split(separator: " ").map(String.init)
    authorTime = Int(parts[2]) ?? 0
    commitTime = max(0, Int(parts[3]) ?? 0)
    subject = String(parts[4])
  }
}

/// A commit's message, taken apart.
package struct GitMessage: Equatable, Sendable {
  package let subject: String
  /// The text between the subject and the trailers.
  package let body: String
  /// Lines such as `Co-authored-by: …`.
  package let trailers: [String]
}

extension Repository {
  /// Returns the history of some commits, newest first. A hash that is missing is left out.
  /// - Parameter excluded: Commits that are left out together with their ancestors.
  package func commits(_ tips: [String], excluding excluded: [String], firstParents: Bool = false, limit: Int? = nil)
    throws(GitError) -> [GitCommit]
  {
    let options = (firstParents ? ["--first-parent"] : []) + (limit.map { ["-\($0)"] } ?? [])
    return try walk(tips, excluding: excluded, ["--topo-order", "--format=" + GitCommit.format] + options)
      .lines.compactMap(GitCommit.init)
  }

  /// Returns the messages of the commits that `tip` adds to `start`, oldest first and without merges.
  package func messages(of tip: String, after start: [String]) throws(GitError) -> [GitMessage] {
    let format = "--format=%x00%s%x00%b%x00%(trailers)%x00"
    let fields = try walk([tip], excluding: start, ["--topo-order", "--reverse", "--no-merges", format])
      .split(separator: 0, omittingEmptySubsequences: false).map(\.text)
    return stride(from: 1, to: fields.count - 2, by: 4).map { index in
      let (body, trailers) = (fields[index + 1], fields[index + 2])
      let text = body.hasSuffix(trailers) ? body.dropLast(trailers.count) : body[...]
      return GitMessage(
        subject: fields[index], body: String(text.reversed().drop(while: \.isWhitespace).reversed()),
        trailers: trailers.split(whereSeparator: \.isNewline).map(String.init))
    }
  }

  /// Returns the commits whose messages say that they revert others, oldest first, each with the hash that it names.
  package func reverts(in tips: [String], after start: [String]) throws(GitError) -> [(hash: String, reverted: String)]
  {
    let phrase = "This reverts commit "
    let fields = try walk(tips, excluding: start, ["--reverse", "--grep=" + phrase, "--format=%x00%H%x00%b%x00"])
      .split(separator: 0, omittingEmptySubsequences: false).map(\.text)
    return stride(from: 1, to: fields.count - 1, by: 3).flatMap { index in
      let named = fields[index + 1].split(separator: phrase, omittingEmptySubsequences: false).dropFirst()
      return named.map { (hash: fields[index], reverted: String($0.prefix(while: \.isHexDigit))) }
    }.filter { $0.reverted.count >= 7 }
  }

  /// Returns the commits on the first-parent line of `tip` that change a path, newest first.
  package func commits(changing path: String, in tip: String, after start: [String]) throws(GitError) -> [String] {
    try walk([tip], excluding: start, ["--first-parent"], paths: [path]).lines
  }

  /// Returns every path that some commit between the two sets changes.
  package func pathsChanged(in tips: [String], after start: [String]) throws(GitError) -> Set<String> {
    let hashes = try walk(tips, excluding: start, [])
    let command = ["diff-tree", "--stdin", "-r", "-m", "--root", "-z", "--name-only", "--no-renames", "--no-commit-id"]
    return hashes.isEmpty ? [] : Set(try git.output(command, input: hashes).fields)
  }

  /// Returns the commits that a local branch has pointed to, as far as git's log of it goes back.
  package func earlierTips(of branch: String) throws(GitError) -> [String] { try log(of: branch).map(\.hash) }

  /// Returns the commits that were made on a local branch, without those that it only moved to.
  package func commits(madeOn branch: String) throws(GitError) -> Set<String> {
    Set(try log(of: branch).filter { $0.event.hasPrefix("commit") }.map(\.hash))
  }

  /// Whether a branch or a tag, here or as last fetched, holds a commit.
  /// - Parameter branch: A local branch that does not count.
  package func isOnSomeBranch(_ commit: String, besides branch: String? = nil) throws(GitError) -> Bool {
    let others = (branch.map { ["--exclude=" + $0] } ?? []) + ["--branches", "--tags", "--remotes"]
    return try git.output(["rev-list", "-1", commit, "--not"] + others + ["--"]).isEmpty
  }

  /// Whether a remote had a commit when it was last fetched.
  package func isOnSomeRemote(_ commit: String) throws(GitError) -> Bool {
    guard try has(commit) else { return false }
    return try git.output(["rev-list", "-1", commit, "--not", "--remotes", "--"]).isEmpty
  }

  package func has(_ object: String) throws(GitError) -> Bool {
    let result = try git.attempt(["cat-file", "--batch-check=%(objecttype)"], input: [object].asLines)
    guard result.status == 0 || git.failure(result).mentions("promisor") else { throw git.failure(result) }
    return ["commit", "tree", "blob", "tag"].contains(result.output.line)
  }

  /// Whether a commit is in the history of another, or is that commit. It is false if either is missing.
  package func isAncestor(_ hash: String, of other: String) throws(GitError) -> Bool {
    if hash == other { return true }
    let result = try git.attempt(["merge-base", "--is-ancestor", hash, other])
    if result.status > 1, try has(hash), try has(other), !git.failure(result).mentions("is a tree") {
      throw git.failure(result)
    }
    return result.status == 0
  }

  /// Returns the latest commit that two histories share, or nil if they share none.
  package func mergeBase(_ first: String, _ second: String) throws(GitError) -> String? {
    try git.textIfAny(["merge-base", first, second])
  }

  /// Returns those of the commits that are not in the history of another of them.
  package func latest(of commits: [String]) throws(GitError) -> [String] {
    Set(commits).count < 2
      ? Array(commits.prefix(1)) : try git.output(["merge-base", "--independent"] + commits).lines
  }

  /// Returns the commit that is checked out, or nil if the branch has none yet.
  package func head() throws(GitError) -> String? { try git.textIfAny(["rev-parse", "--verify", "--quiet", "HEAD"]) }

  package func tree(of hash: String) throws(GitError) -> String {
    try git.text(["rev-parse", "--verify", hash + "^{tree}"])
  }

  package func emptyTree() throws(GitError) -> String { try git.text(["hash-object", "-t", "tree", "/dev/null"]) }

  /// Returns a text that is the same for two commits if they make the same change.
  package func changeID(of commit: String) throws(GitError) -> String {
    let patch = try git.output(["diff-tree", "-p", "--no-ext-diff", "--no-textconv", commit])
    return String(try git.text(["patch-id", "--stable"], input: patch).prefix { $0 != " " })
  }

  /// Makes a commit that is only used for comparing and merging. Precondition: `keepObjects` has been called.
  package func scratchCommit(of tree: String, parent: String?) throws(GitError) -> String {
    var git = git
    for role in ["AUTHOR", "COMMITTER"] {
      git.variables["GIT_\(role)_NAME"] = "Transit"
      git.variables["GIT_\(role)_EMAIL"] = "transit@localhost"
    }
    return try git.text(
      ["commit-tree", "--no-gpg-sign", "-m", "Files", tree + "^{tree}"] + (parent.map { ["-p", $0] } ?? []))
  }

  private func log(of branch: String) throws(GitError) -> [(hash: String, event: Substring)] {
    let command = ["log", "-g", "--no-show-signature", "--format=%H %gs", "refs/heads/" + branch, "--"]
    return try git.output(command).lines.map { (String($0.prefix { $0 != " " }), $0.drop { $0 != " " }.dropFirst()) }
  }

  private func walk(_ tips: [String], excluding excluded: [String], _ options: [String], paths: [String] = [])
    throws(GitError) -> [UInt8]
  {
    try git.output(
      ["--literal-pathspecs", "rev-list", "--ignore-missing"] + options + ["--stdin", "--"] + paths,
      input: (tips + excluded.map { "^" + $0 }).asLines)
  }
}
