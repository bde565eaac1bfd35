import GitKit
import SystemKit
import TransitDomain

/// Writes the commits of a merge into the repository, with the user's own identity, signing and filters. No branch
/// refers to them until the merge has succeeded.
struct MergeCommits {
  private static let timeLimit: Duration = .seconds(600)

  let code: TaskCode

  private var git: Git { code.repository.usersGit }

  /// Returns the uncommitted paths that really differ. Only the user's filters can tell that for a filtered file.
  func uncommittedPaths() throws -> [String] {
    let unsure = code.omissions.filter { $0.reason == .filtered }.map(\.path)
    var reader = git
    reader.variables["GIT_OPTIONAL_LOCKS"] = "0"
    let command = ["--literal-pathspecs", "status", "--porcelain", "-z", "--no-renames", "--"] + unsure
    let edited = unsure.isEmpty ? [] : try reader.output(command, timeout: Self.timeLimit).split(separator: 0)
    return code.version.uncommitted + code.omissions.filter { $0.reason != .filtered }.map(\.path)
      + edited.map { String(decoding: $0.dropFirst(3), as: UTF8.self) }
  }

  /// Commits the reviewed uncommitted files on top of the task's latest commit, and leaves the worktree as it is.
  func commitUncommittedFiles() throws -> String {
    let tree = try FileSystem.withTemporaryDirectory(named: "transit") { scratch in
      var indexed = git
      indexed.variables["GIT_INDEX_FILE"] = scratch + "/index"
      let paths = try code.repository.run([
        "diff-tree", "-r", "-z", "--name-only", "--no-renames", code.version.commit, code.version.tree,
      ])
      _ = try indexed.output(["read-tree", code.version.commit], timeout: Self.timeLimit)
      _ = try indexed.output(
        ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], input: paths, timeout: Self.timeLimit)
      return try indexed.text(["write-tree"], timeout: Self.timeLimit)
    }
    // A filter may store a file in another form. Any other difference means that the files were changed just now.
    if tree != code.version.tree, try WorkingFiles.read(from: code.repository).tree != code.version.tree {
      throw TransitError.cannotMerge(.codeChanged(task: code.task.handle, now: code.version))
    }
    return try commit(tree, parents: [code.version.commit], message: title)
  }

  /// Commits the result of the merge on top of the base branch.
  func commitMerge(_ tree: String, of work: String, onto target: String, squashing: Bool) throws -> String {
    try copyToRepository(tree, known: [target, work])
    guard squashing else { return try commit(tree, parents: [target, work], message: "Merge " + title) }
    let subjects = code.commits.own.reversed().map { "* " + $0.subject }.joined(separator: "\n")
    return try commit(tree, parents: [target], message: title + "\n\n" + subjects)
  }

  /// Moves the task's branch to the commit of its uncommitted files, which makes its worktree clean.
  func adopt(_ commit: String, on branch: String) throws {
    _ = try git.output(["update-ref", "refs/heads/" + branch, commit, code.version.commit], timeout: Self.timeLimit)
    _ = try git.output(["reset", "--quiet"], timeout: Self.timeLimit)
  }

  private var title: String { "\(code.task.handle): \(code.task.name)" }

  /// The trial merge wrote its objects to a scratch folder.
  private func copyToRepository(_ tree: String, known: [String]) throws {
    let carrier = try code.repository.scratchCommit(of: tree, parent: known[0])
    let wanted = ([carrier] + known.map { "^" + $0 }).map { $0 + "\n" }.joined()
    let pack = try code.repository.run(["pack-objects", "--quiet", "--revs", "--stdout"], input: Array(wanted.utf8))
    _ = try git.output(["unpack-objects", "-q"], input: pack, timeout: Self.timeLimit)
  }

  private func commit(_ tree: String, parents: [String], message: String) throws -> String {
    let signs =
      try git.run(["config", "--type=bool", "commit.gpgSign"], timeout: Self.timeLimit).text.trimmed == "true"
    let command = ["commit-tree", tree] + parents.flatMap { ["-p", $0] } + (signs ? ["-S"] : [])
    let result = try git.run(command, input: Array((message.trimmed + "\n").utf8), timeout: Self.timeLimit)
    guard result.status == 0 else {
      let words = result.errors.split(whereSeparator: \.isWhitespace).joined(separator: " ")
      throw TransitError.cannotMerge(.refusedByGit(reason: words))
    }
    return result.text.trimmed
  }
}
