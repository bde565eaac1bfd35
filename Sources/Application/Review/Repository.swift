import GitKit
import SystemKit
import TransitDomain

/// Reads one of the person's repositories. It never changes it, and runs none of its hooks, filters or helpers.
struct Repository {
  let folder: String
  private let gitFolder: String
  private let sharedFolder: String
  private var git: Git

  /// Nil unless an absolute path leads into a repository.
  init?(at path: String) {
    guard path.hasPrefix("/"), FileSystem.exists(path) else { return nil }
    git = Git.readOnly(in: path)
    let folders = try? git.text(["rev-parse", "--absolute-git-dir", "--git-common-dir"], timeout: .seconds(5))
    guard let lines = folders?.lines, lines.count == 2 else { return nil }
    folder = path
    gitFolder = lines[0]
    sharedFolder = lines[1].hasPrefix("/") ? lines[1] : path + "/" + lines[1]
  }

  /// From now on, new objects go to a folder of our own, and those in `others` can be read too.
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

  /// Where a branch is checked out, if anywhere.
  func worktree(of branch: String) -> Repository? {
    let entries = ((try? text(["worktree", "list", "--porcelain"])) ?? "").split(separator: "\n\n").map {
      String($0).lines
    }
    let entry = entries.first { $0.contains("branch refs/heads/" + branch) }
    return entry?.first.flatMap { Repository(at: String($0.dropFirst("worktree ".count))) }
  }

  /// A tree of the files as they are now, new ones included. It needs `keepObjects`.
  func snapshot() throws -> String {
    try FileSystem.withTemporaryDirectory(named: "transit") { scratch in
      var copy = self
      copy.git.variables["GIT_INDEX_FILE"] = scratch + "/index"
      // Git trusts an entry only if the index is newer than its file, so the copy keeps its time.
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

  func text(_ arguments: [String]) throws -> String { String(decoding: try run(arguments), as: UTF8.self).trimmed }

  func run(_ arguments: [String]) throws -> [UInt8] { try git.output(arguments, timeout: .seconds(20)) }
}
