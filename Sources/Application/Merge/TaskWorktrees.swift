import GitKit
import JSONKit
import SystemKit
import TransitDomain
import TransitStore

/// A worktree and its branch, which Transit has made for one task.
package struct TaskWorktree: Equatable, Sendable {
  /// The folder of the repository's own checkout.
  package let checkout: String
  package let path: String
  package let branch: String
  /// False if the branch was there before. Transit then never deletes it.
  var ownsBranch: Bool = true
  /// Whether the project's `prepare` command has succeeded in it.
  var isPrepared: Bool = false

  /// Returns a new worktree beside a checkout: `orbit.worktrees/T-42` for `orbit`.
  static func new(for task: TaskSummary, in checkout: String, branch: String) -> TaskWorktree {
    let checkout = FileSystem.resolved(checkout)
    return TaskWorktree(checkout: checkout, path: "\(checkout).worktrees/\(task.handle)", branch: branch)
  }
}

/// Makes and removes the worktrees of tasks.
///
/// Each one is recorded in a file on this machine. Only those files decide what may be removed, because a task's
/// metadata can be written by an agent or come from a remote.
package struct TaskWorktrees: Sendable {
  private static let timeLimit: Duration = .seconds(600)

  let places: Places

  package func recorded(for task: UUID) throws -> TaskWorktree? {
    guard let bytes = try FileSystem.contents(of: file(of: task)) else { return nil }
    let json = try JSON(parsing: bytes)
    return TaskWorktree(
      checkout: try required(json["checkout"].string, "checkout"), path: try required(json["path"].string, "path"),
      branch: try required(json["branch"].string, "branch"), ownsBranch: json["ownsBranch"] != false,
      isPrepared: json["prepared"] == true)
  }

  /// Makes a new branch at a commit, with a worktree beside the checkout.
  @discardableResult
  package func make(for task: TaskSummary, in checkout: String, at commit: String, branch: String) throws
    -> TaskWorktree
  {
    let worktree = TaskWorktree.new(for: task, in: checkout, branch: branch)
    try add(worktree, for: task.id, startingAt: commit)
    return worktree
  }

  /// Makes a worktree's folder. It is recorded first, so that Transit knows it for its own even after a crash.
  /// - Parameter commit: Where to create the branch, or nil if the branch exists.
  func add(_ worktree: TaskWorktree, for task: UUID, startingAt commit: String?) throws {
    var worktree = worktree
    worktree.isPrepared = false
    try record(worktree, for: task)
    // Git can trip over another worktree that is half made.
    let lock = FileLock(on: try File(places.worktrees))
    try lock.acquire(.exclusive, within: Self.timeLimit)
    defer { lock.release() }
    // Without the force, git refuses a folder that has been deleted but is still on its list.
    let target = commit.map { ["--no-track", "-b", worktree.branch, "--", worktree.path, $0] }
    let result = try git(in: worktree.checkout).run(
      ["worktree", "add", "--quiet", "--force"] + (target ?? ["--", worktree.path, worktree.branch]),
      timeout: Self.timeLimit)
    guard result.status != 0 else { return }
    throw TransitError.cannotStart(.worktreeFailed(path: worktree.path, output: result.errors))
  }

  /// Removes a task's worktree and branch, if they hold nothing but the merged code. Returns whether they are gone now.
  func remove(_ worktree: TaskWorktree, of task: UUID, merged: CodeVersion) throws -> Bool {
    guard let repository = Repository(at: worktree.checkout) else { return false }
    let branches = try Branches(of: repository)
    let tip = branches.local[worktree.branch]
    let place = branches.worktree(of: worktree.branch)
    let isOnItsBranch = FileSystem.exists(worktree.path + "/.git") ? place == worktree.path : place == nil
    guard isOnItsBranch, tip == nil || tip == merged.commit else { return false }
    // Git refuses to remove a worktree with uncommitted files. It is overruled only if all of those have been merged.
    let force = try place != nil && !merged.uncommitted.isEmpty && holdsExactly(merged, at: worktree.path)
    let git = git(in: worktree.checkout)
    let removal = try git.run(
      ["worktree", "remove"] + (force ? ["--force"] : []) + ["--", worktree.path], timeout: Self.timeLimit)
    guard removal.status == 0 || !FileSystem.exists(worktree.path) else { return false }
    if let tip, worktree.ownsBranch {
      _ = try git.output(["update-ref", "-d", "refs/heads/" + worktree.branch, tip], timeout: Self.timeLimit)
    }
    FileSystem.removeIfEmpty(FileSystem.parent(of: worktree.path))
    try FileSystem.remove(file(of: task))
    return true
  }

  func record(_ worktree: TaskWorktree, for task: UUID) throws {
    let json: JSON = [
      "checkout": .string(worktree.checkout), "path": .string(worktree.path), "branch": .string(worktree.branch),
      "ownsBranch": .bool(worktree.ownsBranch), "prepared": .bool(worktree.isPrepared),
    ]
    try FileSystem.makeDirectory(places.worktrees)
    try FileSystem.replace(file(of: task), with: json.line)
  }

  private func holdsExactly(_ version: CodeVersion, at path: String) throws -> Bool {
    guard var repository = Repository(at: path) else { return false }
    return try FileSystem.withTemporaryDirectory(named: "transit") { scratch in
      try repository.keepObjects(in: scratch)
      let files = try WorkingFiles.read(from: repository)
      return files.tree == version.tree && files.omissions.isEmpty
    }
  }

  /// A user's setting that hides new files from `git status` would let git delete them with their worktree.
  private func git(in folder: String) -> Git {
    Git(in: folder, settings: ["status.showUntrackedFiles=normal"], variables: Git.noPrompts)
  }

  private func file(of task: UUID) -> String { places.worktrees + "/" + task.text + ".json" }
}
