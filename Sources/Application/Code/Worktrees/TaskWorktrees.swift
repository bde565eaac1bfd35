import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// A worktree and its branch, which Transit has made for one task. Either may have been removed since.
package struct TaskWorktree: Equatable, Sendable {
  /// The folder of the repository's own checkout.
  package fileprivate(set) var checkout: String
  package fileprivate(set) var path: String
  package var branch: String
  /// False if the branch was there before. Transit then never deletes it.
  var ownsBranch: Bool = true
  /// Whether the project's `prepare` command has succeeded in it.
  var isPrepared: Bool = false
  var prepared: PreparedFiles?
  /// The `TaskSummary.ending` for which it has been cleaned up as far as that is safe.
  var cleanedUpFor: String?

  /// Returns a new worktree beside a checkout: `orbit.worktrees/T-42` for `orbit`.
  static func new(for task: TaskSummary, in checkout: String, branch: String) -> TaskWorktree {
    let checkout = FileSystem.resolved(checkout)
    return TaskWorktree(checkout: checkout, path: "\(checkout).worktrees/\(task.typedID)", branch: branch)
  }

  /// For example, `t-42-retry-failed-phases`.
  static func branchName(for task: TaskSummary) -> String {
    let words = FoldedText(task.name).text.split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
    return ([task.typedID.lowercased()] + words.prefix(5).map { String($0.prefix(20)) }).joined(separator: "-")
  }
}

extension TaskWorktree: LocalRecord {
  static let suffix: String = ".json"

  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    checkout = try stored("checkout", \.checkout)
    path = try stored("path", \.path)
    branch = try stored("branch", \.branch)
    ownsBranch = try stored("ownsBranch", \.ownsBranch)
    isPrepared = try stored("prepared", \.isPrepared)
    prepared = try stored("preparedFiles", \.prepared)
    cleanedUpFor = try stored("cleanedUpFor", \.cleanedUpFor)
  }
}

/// Makes the worktrees of tasks, and finds them again.
package struct TaskWorktrees: Sendable {
  let records: LocalRecords<TaskWorktree>

  init(places: Places) { records = LocalRecords(in: places) }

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
    try records.save(worktree, of: task)
    do {
      let repository = try required(Repository(at: worktree.checkout), "the checkout " + worktree.checkout)
      try RepositoryWriter(repository).addWorktree(at: worktree.path, branch: worktree.branch, startingAt: commit)
    } catch let error as GitError {
      throw TransitError.cannotStart(.worktreeFailed(path: worktree.path, output: error.words))
    }
  }

  /// Returns a task's worktree. If the checkout has moved, alone or with its worktrees, it connects the two again.
  /// - Parameter checkout: Where the project's checkout is now.
  func locate(_ task: UUID, checkout: String?) throws -> TaskWorktree? {
    guard var worktree = try records.record(of: task) else { return nil }
    guard !FileSystem.exists(worktree.checkout), let checkout, let repository = try Repository(at: checkout) else {
      return worktree
    }
    let isListed = try repository.worktrees().contains { $0.path == worktree.path }
    worktree.checkout = FileSystem.resolved(checkout)
    let beside = worktree.checkout + ".worktrees" + worktree.path.dropFirst(FileSystem.parent(of: worktree.path).count)
    if isListed, let path = [worktree.path, beside].first(where: { FileSystem.exists($0 + "/.git") }) {
      try RepositoryWriter(repository).repairWorktree(at: path)
      worktree.path = path
    }
    try records.save(worktree, of: task)
    return worktree
  }
}
