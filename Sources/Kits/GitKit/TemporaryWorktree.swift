import SystemKit

/// A detached worktree of the user's repository, in which git merges and commits as it would in their checkout.
///
///     try TemporaryWorktree.with(repository, at: base, in: folder) { worktree in
///       guard try worktree.merge(commit, into: "main", squashing: false, message: text).isEmpty else { return nil }
///       return try worktree.commit(message: nil, runsHooks: true, mayPrompt: false)
///     }
///
/// It is gone afterwards, even if this process is killed. What a power cut leaves is removed when the next one is made.
package struct TemporaryWorktree {
  /// Removes the folder `$1` and git's record of it, `$2`. Some build tools leave read-only folders behind. After a
  /// kill, a git or a check may still be writing there for a moment.
  private static let removal: String = #"""
    remove() { rm -rf -- "$2"; rm -rf -- "$1" || { chmod -R u+rwX -- "$1"; rm -rf -- "$1"; }; }
    [ -z "$killed" ] || { remove "$@"; sleep 1; }
    remove "$@"
    """#

  package let path: String
  /// The checkout whose hooks and submodules it uses.
  private let checkout: Repository
  private let scratch: String
  private let git: Git

  /// Runs `body` on a new worktree that holds every file of a commit, even if the checkout is sparse.
  /// - Parameter parent: A folder that holds nothing but such worktrees.
  package static func with<Value>(
    _ checkout: Repository, at commit: String, in parent: String, _ body: (TemporaryWorktree) throws -> Value
  ) throws -> Value {
    let (scratch, lock) = try makeScratch(in: parent, for: checkout)
    let watchdog = try watchdog(for: scratch, of: checkout.sharedFolder)
    defer {
      watchdog.finish()
      lock.release()
    }
    let path = scratch + "/" + name(of: scratch)
    let own = ["core.hooksPath=/dev/null", "core.sparseCheckout=false", "core.fsmonitor=false", "index.sparse=false"]
    let writer = RepositoryWriter(checkout)
    var git = writer.git
    git.settings += own
    try writer.whileNoWorktreeIsAdded {
      try git.output(["worktree", "add", "--quiet", "--detach", "--no-checkout", "--", path, commit])
    }
    try checkout.shareFilterKeys(withGitFolder: checkout.sharedFolder + "/worktrees/" + name(of: scratch))
    git.folder = path
    try git.output(["reset", "--quiet", "--hard", "--no-recurse-submodules"])
    return try body(TemporaryWorktree(path: path, checkout: checkout, scratch: scratch, git: git))
  }

  /// Merges a commit without committing, and returns the paths that conflict.
  /// - Parameter branch: The branch whose merge options apply.
  package func merge(_ commit: String, into branch: String, squashing: Bool, message: String) throws -> [String] {
    let options = checkout.configuration["branch.\(branch).mergeoptions"] ?? ""
    let style = squashing ? ["--squash", "--ff"] : ["--no-squash", "--no-ff", "-F", try file(holding: message)]
    return try conflicts(
      after: ["merge", "--no-commit", "--no-autostash"] + style + [commit],
      with: git.setting("branch.HEAD.mergeOptions=" + options))
  }

  /// Makes the changes of one commit without committing, and returns the paths that conflict.
  package func pick(_ commit: String) throws -> [String] {
    try conflicts(after: ["cherry-pick", "--no-commit", commit], with: git)
  }

  /// Takes back the changes of one commit without committing, and returns the paths that conflict.
  package func revert(_ commit: String) throws -> [String] {
    try conflicts(after: ["revert", "--no-commit", "--mainline", "1", commit], with: git)
  }

  /// Returns the tree that a commit would have now.
  package func stagedTree() throws(GitError) -> String { try git.text(["write-tree"]) }

  /// Makes the index that of a tree.
  /// - Parameter withFiles: Whether the tracked files follow.
  package func stage(_ tree: String, withFiles: Bool) throws(GitError) {
    try git.output(["read-tree", "--reset", "--no-recurse-submodules"] + (withFiles ? ["-u"] : []) + [tree])
  }

  /// Whether `commit` would run any of the user's hooks.
  package func hasCommitHooks() throws(GitError) -> Bool { try !commitHooks().isEmpty }

  /// Commits the index under the user's name, with their signature and hooks, and returns the commit.
  /// - Parameter message: With nil, it is the one that `merge` has prepared.
  package func commit(message: String?, runsHooks: Bool, mayPrompt: Bool) throws -> String {
    let source = try message.map { ["-F", try file(holding: $0)] } ?? ["--no-edit"]
    let hooked = git.setting(try commitHooks().install(in: scratch + "/hooks")).prompting(mayPrompt)
    try hooked.output(["commit", "--quiet", "--cleanup=whitespace"] + source + (runsHooks ? [] : ["--no-verify"]))
    return try git.text(["rev-parse", "HEAD"])
  }

  /// Checks out each submodule that one of the `sources` has checked out. A commit that one has is copied from there.
  package func addSubmodules(from sources: [String]) throws { try addSubmodules(in: path, from: sources) }

  /// Checks a submodule out from its own remote. It throws if that does not have the commit.
  package func fetchSubmodule(at submodule: String) throws(GitError) {
    try git.output(["--literal-pathspecs", "submodule", "--quiet", "update", "--init", "--checkout", "--", submodule])
  }

  private func addSubmodules(in folder: String, from sources: [String]) throws {
    guard FileSystem.exists(folder + "/.gitmodules"), let repository = try Repository(worktreeAt: folder) else {
      return
    }
    var git = git
    git.folder = folder
    let commits = try repository.entries(of: git.text(["write-tree"])).submodules
    let listed = try git.attempt(["config", "-z", "--file", ".gitmodules", "--get-regexp", #"^submodule\..*\.path$"#])
    for entry in listed.output.fields.map({ $0.split(separator: "\n", maxSplits: 1) }) where entry.count == 2 {
      let (section, path) = (entry[0].dropLast(".path".count), String(entry[1]))
      let copies = try sources.compactMap { try Repository(worktreeAt: $0 + "/" + path) }
      guard let commit = commits[path], !copies.isEmpty, !FileSystem.exists("\(folder)/\(path)/.git") else { continue }
      var cloning = git.setting("\(section).active=true")
      if let copy = try copies.first(where: { try $0.has(commit) }) {
        cloning = cloning.setting("\(section).url=\(copy.sharedFolder)", "protocol.file.allow=always")
      }
      try cloning.output(["--literal-pathspecs", "submodule", "--quiet", "update", "--checkout", "--", path])
      try addSubmodules(in: folder + "/" + path, from: copies.map(\.folder))
    }
  }

  /// The hooks that can refuse or change a commit. `post-commit` is left out, since this commit may never reach a branch.
  private func commitHooks() throws(GitError) -> Hooks {
    let names = [
      "pre-commit": ["pre-merge-commit", "pre-commit"], "prepare-commit-msg": ["prepare-commit-msg"],
      "commit-msg": ["commit-msg"],
    ]
    return Hooks(names, in: try checkout.hooksFolder())
  }

  private func conflicts(after command: [String], with git: Git) throws -> [String] {
    let result = try git.attempt(command)
    guard result.status != 0 else { return [] }
    let paths = try git.output(["diff-files", "-z", "--name-only", "--diff-filter=U"]).fields
    guard result.status == 1, !paths.isEmpty else {
      throw GitError.failed(folder: path, status: result.status, errors: result.text + result.errors)
    }
    return paths
  }

  private func file(holding message: String) throws -> String {
    try File(scratch + "/message", .replace).write(message + "\n")
    return scratch + "/message"
  }

  /// Makes a folder that stays locked while it is in use, and removes any that is not.
  private static func makeScratch(in parent: String, for checkout: Repository) throws -> (String, FileLock) {
    try FileSystem.makeDirectory(parent)
    let turn = FileLock(on: try File(parent))
    try turn.acquire()
    defer { turn.release() }
    for folder in try FileSystem.names(in: parent).map({ parent + "/" + $0 }) {
      guard let note = try File.ifPresent(folder + "/repository"), try FileLock(on: note).attempt(.exclusive) else {
        continue
      }
      try watchdog(for: folder, of: note.readToEnd().text).finish()
    }
    let scratch = try FileSystem.makeTemporaryDirectory(named: "transit", in: parent)
    let note = try File(scratch + "/repository", .replace)
    try note.write(checkout.sharedFolder)
    let lock = FileLock(on: note)
    try lock.acquire()
    return (scratch, lock)
  }

  private static func watchdog(for scratch: String, of sharedFolder: String) throws -> Watchdog {
    try Watchdog(removal, arguments: [scratch, sharedFolder + "/worktrees/" + name(of: scratch)])
  }

  private static func name(of folder: String) -> Substring { folder.dropFirst(FileSystem.parent(of: folder).count + 1) }
}
