import SystemKit
import TransitDomain

// Tests for work of the user's that a merge must not interrupt.
extension Repository {
  private static let operations: [(file: String, name: String)] = [
    ("rebase-merge", "rebase"), ("rebase-apply", "rebase"), ("MERGE_HEAD", "merge"),
    ("CHERRY_PICK_HEAD", "cherry-pick"),
    ("REVERT_HEAD", "revert"),
  ]

  /// Throws if git is in the middle of something in this worktree.
  func checkIsIdle() throws(TransitError) {
    if let operation = Self.operations.first(where: { FileSystem.exists(gitFolder + "/" + $0.file) }) {
      throw .cannotMerge(.operationInProgress(operation: operation.name, folder: folder))
    }
    // Editors and prompts take the lock for a moment all the time.
    let lock = gitFolder + "/index.lock"
    let deadline = Deadline(after: .seconds(2))
    while FileSystem.exists(lock) {
      guard !deadline.hasPassed else { throw .cannotMerge(.indexLocked(path: lock)) }
      Deadline(after: .milliseconds(20)).sleep()
    }
  }

  /// Throws if any worktree is rebasing a branch. Git does not list such a branch as checked out.
  func checkNoRebase(of branch: String) throws {
    let linked = try FileSystem.names(in: sharedFolder + "/worktrees").map { sharedFolder + "/worktrees/" + $0 }
    for gitFolder in [sharedFolder] + linked where FileSystem.kind(of: gitFolder) == .folder {
      let names = try ["rebase-merge", "rebase-apply"].map { try firstLine(of: "\(gitFolder)/\($0)/head-name") }
      guard names.contains("refs/heads/" + branch) else { continue }
      let worktree = FileSystem.parent(of: try firstLine(of: gitFolder + "/gitdir") ?? gitFolder)
      throw TransitError.cannotMerge(.operationInProgress(operation: "rebase", folder: worktree))
    }
  }

  private func firstLine(of path: String) throws -> String? {
    try FileSystem.contents(of: path).map { String(decoding: $0, as: UTF8.self).lines[0] }
  }
}
