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
  /// True until git has checked out all of its files. Nobody has been let in before that.
  var isHalfMade: Bool = false
  /// Whether the project's `prepare` command has succeeded in it.
  var isPrepared: Bool = false
  var prepared: PreparedFiles?
  /// The `TaskSummary.ending` for which it has been cleaned up as far as that is safe.
  var cleanedUpFor: String?
  /// How the project's `cleanup` command has failed, as the end of a sentence.
  var cleanupFailure: String?

  /// Returns a new worktree beside a checkout: `orbit.worktrees/T-42` for `orbit`.
  /// - Parameter taken: The worktrees of other tasks. One that sync has renumbered keeps its folder.
  static func new(for task: TaskSummary, in checkout: String, branch: String, besides taken: [String] = [])
    -> TaskWorktree
  {
    let checkout = FileSystem.resolved(checkout)
    let usual = "\(checkout).worktrees/\(task.typedID)"
    return TaskWorktree(
      checkout: checkout, path: taken.contains(usual) ? usual + "-" + task.id.shortText : usual, branch: branch)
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
    isHalfMade = try stored("halfMade", \.isHalfMade)
    cleanupFailure = try stored("cleanupFailure", \.cleanupFailure)
    isPrepared = try stored("prepared", \.isPrepared)
    prepared = try stored("preparedFiles", \.prepared)
    cleanedUpFor = try stored("cleanedUpFor", \.cleanedUpFor)
  }
}

/// Makes the worktrees of tasks, and finds them again.
package struct TaskWorktrees: Sendable {
  let records: LocalRecords<TaskWorktree>

  private let folder: String

  init(places: Places) {
    records = LocalRecords(in: places)
    folder = places.worktrees
  }

  /// Returns the path of a file that lasts as long as a task's worktree.
  func file(of task: UUID, _ suffix: String) -> String { folder + "/" + task.text + suffix }

  /// Makes a new branch at a commit, with a worktree beside the checkout.
  @discardableResult
  package func make(for task: TaskSummary, in checkout: String, at commit: String, branch: String) throws
    -> TaskWorktree
  {
    var worktree = TaskWorktree.new(for: task, in: checkout, branch: branch)
    try add(&worktree, for: task.id, startingAt: commit) { _ in }
    return worktree
  }

  /// Makes a worktree's folder. It is recorded first, so that Transit knows it for its own even after a crash.
  ///
  /// If git cannot check the files out, the worktree is left empty and half made, since `prepare` may provide what is missing.
  /// - Parameter commit: Where to create the branch, or nil if the branch exists.
  func add(_ worktree: inout TaskWorktree, for task: UUID, startingAt commit: String?, saying say: (String) -> Void)
    throws
  {
    let writer = RepositoryWriter(try required(Repository(at: worktree.checkout), "the checkout " + worktree.checkout))
    try reportingFailure(of: worktree) {
      if worktree.isHalfMade {
        try FileSystem.removeEvenIfReadOnly(worktree.path)
        try writer.unlockWorktree(at: worktree.path)
        try writer.forgetWorktree(at: worktree.path)
      }
      // Git adds nothing to a folder with other files, and Transit must never take that for its own.
      guard try FileSystem.names(in: worktree.path).isEmpty else {
        throw TransitError.cannotStart(.folderExists(worktree.path))
      }
      worktree.isHalfMade = true
      try records.save(worktree, of: task)
      do { try writer.addWorktree(at: worktree.path, branch: worktree.branch, startingAt: commit) } catch let error
        as GitError
      {
        guard FileSystem.exists(worktree.path + "/.git") else {
          let hasBranch = try Branches(of: writer.repository).local[worktree.branch] != nil
          return try writer.addWorktree(
            at: worktree.path, branch: worktree.branch, startingAt: hasBranch ? nil : commit, withFiles: false)
        }
        say("The worktree is made, but your post-checkout hook has failed: " + error.words)
      }
      worktree.isHalfMade = false
      try records.save(worktree, of: task)
    }
  }

  /// Checks out the files that a half-made worktree lacks.
  func complete(_ worktree: inout TaskWorktree, of task: UUID) throws {
    guard worktree.isHalfMade else { return }
    try reportingFailure(of: worktree) {
      try RepositoryWriter(required(Repository(worktreeAt: worktree.path), "the worktree " + worktree.path))
        .checkOutMissingFiles()
    }
    worktree.isHalfMade = false
    try records.save(worktree, of: task)
  }

  private func reportingFailure(of worktree: TaskWorktree, _ body: () throws -> Void) throws {
    do { try body() } catch let error as GitError {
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
