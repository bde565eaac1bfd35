import GitKit
import SystemKit
import TransitDomain

/// Reads one of the user's repositories. It never changes it, and runs none of its hooks, filters or helpers.
struct Repository {
  let folder: String
  private let gitFolder: String
  private let sharedFolder: String
  private var git: Git

  /// Opens the repository at `path`. Returns nil if the path is not absolute or is not inside a repository.
  init?(at path: String) {
    guard path.hasPrefix("/"), FileSystem.exists(path) else { return nil }
    git = Git.readOnly(in: path)
    let folders = try? git.text(["rev-parse", "--absolute-git-dir", "--git-common-dir"], timeout: .seconds(5))
    guard let lines = folders?.lines, lines.count == 2 else { return nil }
    folder = path
    gitFolder = lines[0]
    sharedFolder = lines[1].hasPrefix("/") ? lines[1] : path + "/" + lines[1]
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

  /// The commit of a full reference such as `refs/heads/main`. The name is never read as an option or an expression.
  func commit(of reference: String) -> String? { try? text(["show-ref", "--verify", "--hash", "--", reference]) }

  var branch: String? { try? text(["symbolic-ref", "--short", "--quiet", "HEAD"]) }

  /// Returns the worktree in which a branch is checked out, or nil if there is none.
  func worktree(of branch: String) -> Repository? {
    let entries = ((try? text(["worktree", "list", "--porcelain"])) ?? "").split(separator: "\n\n").map {
      String($0).lines
    }
    let entry = entries.first { $0.contains("branch refs/heads/" + branch) }
    return entry?.first.flatMap { Repository(at: String($0.dropFirst("worktree ".count))) }
  }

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
    copy.git.settings += try filterNames().flatMap { name in
      ["clean", "process", "required"].map { "filter.\(name).\($0)=" }
    }
    return copy
  }

  /// The folder that git runs in.
  var root: String { git.folder }

  /// Returns the names of the filters that git's configuration defines, such as `lfs`.
  func filterNames() throws -> Set<String> {
    let keys = try run(["config", "--list", "--name-only", "-z"]).split(separator: 0)
    let parts = keys.map { String(decoding: $0, as: UTF8.self).split(separator: ".", omittingEmptySubsequences: false) }
    return Set(
      parts.filter { $0.count > 2 && $0[0] == "filter" }.map { $0.dropFirst().dropLast().joined(separator: ".") })
  }

  /// Returns the latest thousand commits that `tip` has and `base` lacks, newest first. Both are hashes.
  func commits(from base: String, to tip: String) throws -> [ChangeSummary.Commit] {
    let lines = try text(["rev-list", "--oneline", "--max-count=1000", tip, "^" + base, "--"]).lines
    return lines.filter { !$0.isEmpty }.map(ChangeSummary.Commit.init)
  }

  func text(_ arguments: [String]) throws -> String { String(decoding: try run(arguments), as: UTF8.self).trimmed }

  func run(_ arguments: [String], input: [UInt8] = []) throws -> [UInt8] {
    try git.output(arguments, input: input, timeout: .seconds(20))
  }
}
