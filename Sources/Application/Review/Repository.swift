import GitKit
import SystemKit
import TransitDomain

/// Reads one of the user's repositories. It never changes it, and runs none of its hooks, filters or helpers.
struct Repository {
  private static let timeLimit: Duration = .seconds(60)

  let folder: String
  /// The git folder of this worktree, and the one that all worktrees share.
  let gitFolder: String
  let sharedFolder: String
  /// The entries of git's configuration, by name.
  let configuration: [String: String]
  private var git: Git

  /// Opens the repository at `path`. Returns nil if the path is not absolute or is not inside a repository.
  init?(at path: String) {
    guard path.hasPrefix("/"), FileSystem.exists(path) else { return nil }
    git = Git.readOnly(in: path)
    let folders = try? git.text(["rev-parse", "--absolute-git-dir", "--git-common-dir"], timeout: .seconds(5))
    guard let lines = folders?.lines, lines.count == 2 else { return nil }
    folder = path
    gitFolder = lines[0]
    sharedFolder = FileSystem.resolved(lines[1].hasPrefix("/") ? lines[1] : path + "/" + lines[1])
    guard let listed = try? git.text(["config", "--list", "-z"], timeout: .seconds(5)) else { return nil }
    let entries = listed.utf8.split(separator: 0).map { $0.split(separator: 0x0A, maxSplits: 1).map(Substring.init) }
    configuration = Dictionary(entries.map { (String($0[0]), String($0.dropFirst().first ?? "")) }) { $1 }
    // Testing a merge must not run the repository's own merge drivers, so git's usual one takes their place.
    git.settings += names(under: "merge").map { "merge.\($0).driver=git merge-file %A %O %B" }
  }

  /// Makes git write new objects to the folder `own` instead of the repository. Objects in `others` can also be read.
  mutating func keepObjects(in own: String, reading others: [String] = []) throws {
    try FileSystem.makeDirectory(own)
    // With the real index, a diff of two trees would read files from the worktree, through their filters.
    git.variables["GIT_INDEX_FILE"] = own + "/no-index"
    git.variables["GIT_OBJECT_DIRECTORY"] = own
    // In quotes, a path may hold a colon.
    let paths = ([sharedFolder + "/objects"] + others).map {
      "\"" + $0.flatMap { "\"\\".contains($0) ? "\\\($0)" : "\($0)" } + "\""
    }
    git.variables["GIT_ALTERNATE_OBJECT_DIRECTORIES"] = paths.joined(separator: ":")
  }

  /// The name of the remote that work is pushed to: `origin`, or else the first one.
  var remote: String? {
    let all = names(under: "remote").filter { configuration["remote.\($0).url"] != nil }
    return all.contains("origin") ? "origin" : all.min()
  }

  /// A git that follows the user's configuration, for the steps that the user has asked for.
  var usersGit: Git { Git(in: folder, variables: Git.noPrompts) }

  /// Returns the repository at the top of this worktree, with every filter switched off and a copy of the index in
  /// `scratch`, so that git can read the working files without running or changing anything.
  func withOwnIndex(in scratch: String) throws -> Repository {
    var copy = self
    copy.git = Git(in: try text(["rev-parse", "--show-toplevel"]), settings: git.settings, variables: git.variables)
    copy.git.variables["GIT_INDEX_FILE"] = scratch + "/index"
    // Git compares the index's modification time with each file's, so the copy must keep that time.
    if FileSystem.exists(gitFolder + "/index") {
      try FileSystem.copyWithItsTime(gitFolder + "/index", to: scratch + "/index")
    }
    copy.git.settings += names(under: "filter").flatMap { name in
      ["clean", "process", "required"].map { "filter.\(name).\($0)=" }
    }
    return copy
  }

  func withIndex(at path: String) -> Repository {
    var copy = self
    copy.git.variables["GIT_INDEX_FILE"] = path
    return copy
  }

  /// The folder that git runs in.
  var root: String { git.folder }

  /// Returns the names that git's configuration defines in a section, such as `lfs` under `filter`.
  func names(under section: String) -> Set<String> {
    let parts = configuration.keys.map { $0.split(separator: ".", omittingEmptySubsequences: false) }
    return Set(
      parts.filter { $0.count > 2 && $0[0] == section }.map { $0.dropFirst().dropLast().joined(separator: ".") })
  }

  /// Returns the commits that `git rev-list` gives for some hashes, newest first. A hash that is missing is left out.
  /// - Parameter excluded: Commits that are left out together with their ancestors.
  func commits(_ tips: [String], excluding excluded: [String], options: [String] = []) throws -> [Commit] {
    let input = (tips + excluded.map { "^" + $0 }).map { $0 + "\n" }.joined()
    let output = try run(
      ["rev-list", "--ignore-missing", "--topo-order", "--format=" + Commit.format] + options + ["--stdin"],
      input: Array(input.utf8))
    return output.split(separator: 0x0A).compactMap { Commit(line: String(decoding: $0, as: UTF8.self)[...]) }
  }

  func has(_ hash: String) throws -> Bool { try attempt(["cat-file", "-e", hash]).status == 0 }

  /// Whether a commit is in the history of another, or is that commit. It is false if either is missing.
  func isAncestor(_ hash: String, of other: String) throws -> Bool {
    try hash == other || attempt(["merge-base", "--is-ancestor", hash, other]).status == 0
  }

  func tree(of hash: String) throws -> String { try text(["rev-parse", "--verify", hash + "^{tree}"]) }

  func emptyTree() throws -> String { try text(["hash-object", "-t", "tree", "/dev/null"]) }

  func changedPaths(from old: String, to new: String, options: [String] = []) throws -> [String] {
    let output = try run(["diff-tree", "-r", "-z", "--name-only", "--no-renames"] + options + [old, new])
    return output.split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
  }

  /// Makes a commit that is only used for comparing and merging. Precondition: `keepObjects` has been called.
  func scratchCommit(of tree: String, parent: String?) throws -> String {
    var copy = self
    for role in ["AUTHOR", "COMMITTER"] {
      copy.git.variables["GIT_\(role)_NAME"] = "Transit"
      copy.git.variables["GIT_\(role)_EMAIL"] = "transit@localhost"
    }
    return try copy.text(["commit-tree", "--no-gpg-sign", "-m", "Files", tree] + (parent.map { ["-p", $0] } ?? []))
  }

  func text(_ arguments: [String]) throws -> String { String(decoding: try run(arguments), as: UTF8.self).trimmed }

  func run(_ arguments: [String], input: [UInt8] = []) throws -> [UInt8] {
    try git.output(arguments, input: input, timeout: Self.timeLimit)
  }

  /// Runs a command whose exit status is an answer.
  func attempt(_ arguments: [String], outputLimit: Int = .max) throws -> ChildProcess.Result {
    try git.run(arguments, timeout: Self.timeLimit, outputLimit: outputLimit)
  }
}
