import SystemKit

/// Reads one of the user's repositories. It never changes it, and runs none of its hooks, filters or helpers.
///
///     guard let repository = try Repository(at: folder) else { return }
///     let isMerged = try repository.isAncestor(commit, of: "refs/heads/main")
///
/// A method throws if git could not tell. To change a repository, use `RepositoryWriter`, `TemporaryWorktree` or
/// `RepositoryRemote`.
package struct Repository: Sendable {
  package let folder: String
  /// The git folder of this worktree, and the one that all worktrees share.
  package let gitFolder: String
  package let sharedFolder: String
  /// The top of the worktree, or nil if the repository was opened at a git folder that names none.
  package let root: String?
  /// The entries of git's configuration, by name.
  let configuration: [String: String]
  var git: Git

  /// Opens the repository at `path`. Returns nil if the path is not absolute or is not inside a repository.
  package init?(at path: String) throws(GitError) {
    guard path.hasPrefix("/"), FileSystem.kind(of: path) == .folder else { return nil }
    git = Git.readOnly(in: path)
    let found = try git.attempt(["rev-parse", "--absolute-git-dir", "--git-common-dir", "--show-cdup"])
    guard found.status == 0 else {
      guard git.failure(found).mentions("not a git repository", "invalid gitfile") else { throw git.failure(found) }
      return nil
    }
    let paths = found.output.split(separator: 0x0A, omittingEmptySubsequences: false).dropLast().map {
      FileSystem.resolved($0.first == UInt8(ascii: "/") ? $0.text : path + "/" + $0.text)
    }
    guard paths.count >= 2 else { throw git.failure(found) }
    folder = path
    gitFolder = paths[0]
    sharedFolder = paths[1]
    root = paths.dropFirst(2).first
    let entries = try Git(folder: path).output(["config", "--list", "-z"]).split(separator: 0).map {
      $0.split(separator: 0x0A, maxSplits: 1).map(\.text)
    }
    configuration = Dictionary(entries.map { ($0[0], $0.dropFirst().first ?? "true") }) { $1 }
    // Testing a merge must not run the repository's own merge drivers, so git's usual one takes their place.
    git.settings += mergeDrivers.map { "merge.\($0).driver=git merge-file %A %O %B" }
  }

  /// Opens the worktree whose top is `path`. Returns nil for a folder that only lies inside another worktree.
  package init?(worktreeAt path: String) throws(GitError) {
    guard let found = try Repository(at: path), found.root == FileSystem.resolved(path) else { return nil }
    self = found
  }

  /// Whether this is a worktree that was added to a repository, and not its first.
  package var isLinked: Bool { gitFolder != sharedFolder }

  /// Makes git write new objects to the folder `own` instead of the repository. Objects in `others` can also be read.
  package mutating func keepObjects(in own: String, reading others: [String] = []) throws {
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

  /// Writes the objects of a commit that the `known` commits lack to a pack in `folder`.
  package func pack(_ commit: String, known: [String], into folder: String, reading others: [String]) throws {
    var packer = self
    try packer.keepObjects(in: folder, reading: others)
    try FileSystem.makeDirectory(folder + "/pack")
    try packer.git.output(
      ["pack-objects", "--quiet", "--revs", "--missing=allow-any", folder + "/pack/pack"],
      input: ([commit] + known.map { "^" + $0 }).asLines)
  }

  /// Returns the folder of the hooks that git runs for a command in this worktree.
  package func hooksFolder() throws(GitError) -> String {
    FileSystem.resolved(
      try Git(folder: root ?? folder).text(["rev-parse", "--path-format=absolute", "--git-path", "hooks"]))
  }

  var mergeDrivers: Set<String> { names(under: "merge").filter { configuration["merge.\($0).driver"] != nil } }

  /// Returns the names that git's configuration defines in a section, such as `lfs` under `filter`.
  func names(under section: String) -> Set<String> {
    let parts = configuration.keys.map { $0.split(separator: ".", omittingEmptySubsequences: false) }
    return Set(
      parts.filter { $0.count > 2 && $0[0] == section }.map { $0.dropFirst().dropLast().joined(separator: ".") })
  }

  /// Returns the value of an attribute for each path.
  func attribute(_ name: String, of paths: [UInt8]) throws(GitError) -> [String] {
    // Each answer has three fields: the path, the attribute and its value.
    let fields = try git.output(["check-attr", "-z", "--stdin", name], input: paths)
      .split(separator: 0, omittingEmptySubsequences: false)
    return stride(from: 2, to: fields.count, by: 3).map { fields[$0].text }
  }
}
