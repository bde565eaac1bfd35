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

  /// Writes a git tree of the working files, including untracked ones, and returns its hash. Precondition:
  /// `keepObjects` has been called.
  func snapshot() throws -> String {
    try FileSystem.withTemporaryDirectory(named: "transit") { scratch in
      var copy = self
      copy.git.variables["GIT_INDEX_FILE"] = scratch + "/index"
      // Git compares the index's modification time with each file's, so the copy must keep that time.
      if FileSystem.exists(gitFolder + "/index") {
        try FileSystem.copyWithItsTime(gitFolder + "/index", to: scratch + "/index")
      }
      let filters =
        ((try? text(["config", "--name-only", "--get-regexp", #"^filter\..*\.(clean|process|required)$"#])) ?? "").lines
      let withoutFilters = filters.filter { !$0.isEmpty }.flatMap { ["-c", $0 + "="] }
      _ = try copy.run(withoutFilters + ["add", "--all", "--", ":/"])
      return try copy.text(withoutFilters + ["write-tree"])
    }
  }

  /// Returns the latest thousand commits that `tip` has and `base` lacks, newest first. Both are hashes.
  func commits(from base: String, to tip: String) throws -> [ChangeSummary.Commit] {
    let lines = try text(["rev-list", "--oneline", "--max-count=1000", tip, "^" + base, "--"]).lines
    return lines.filter { !$0.isEmpty }.map(ChangeSummary.Commit.init)
  }

  func text(_ arguments: [String]) throws -> String { String(decoding: try run(arguments), as: UTF8.self).trimmed }

  func run(_ arguments: [String]) throws -> [UInt8] { try git.output(arguments, timeout: .seconds(20)) }
}
