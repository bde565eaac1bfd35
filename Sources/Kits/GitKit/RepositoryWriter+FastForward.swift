import SystemKit

// The only two ways in which an existing branch of the user's moves. Git itself checks each of them.
extension RepositoryWriter {
  /// Moves a branch that is not checked out forward to a commit, or creates it there.
  package func fastForward(idleBranch branch: String, to commit: String) throws(GitError) {
    let options = ["--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--no-prune"]
    try git.with("GIT_REFLOG_ACTION", "transit merge").output(
      ["fetch"] + options + [".", "\(commit):refs/heads/\(branch)"])
  }

  /// Moves the branch that is checked out here forward, together with its files. Uncommitted changes stay as they are.
  ///
  /// If it throws, the branch, the index and the files are as they were. That includes the case that another branch has
  /// been checked out meanwhile.
  package func fastForward(checkedOutBranch branch: String, from old: String, to new: String) throws {
    waitForIndex()
    try FileSystem.withTemporaryDirectory(named: "transit") { scratch in
      let names = ["post-merge", "reference-transaction", "post-index-change"]
      let hooks = Hooks(Dictionary(uniqueKeysWithValues: names.map { ($0, [$0]) }), in: try repository.hooksFolder())
      // `git merge` moves whichever branch is checked out. These settings leave every other branch without a strategy,
      // so that the same process that reads HEAD also refuses.
      let guarded = git.with("GIT_REFLOG_ACTION", "transit merge").setting(
        "pull.twohead=only-on-the-base-branch", "branch.\(branch).mergeOptions=--strategy=recursive",
        "merge.verifySignatures=false", try hooks.install(in: scratch + "/hooks"))
      let backup = try Backup(of: repository.changedPaths(from: old, to: new), in: git.folder, to: scratch + "/files")
      let result = try guarded.attempt([
        "merge", "--quiet", "--ff-only", "--no-autostash", "--no-overwrite-ignore", new,
      ])
      guard result.status != 0 else { return }
      let failure = git.failure(result)
      if failure.cameWhileWritingFiles, try repository.head() == old {
        try backup.restore()
        if failure.cameAfterWritingIndex {
          try git.output(
            ["--literal-pathspecs", "reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul"],
            input: repository.rawChangedPaths(from: old, to: new))
        }
      }
      throw failure
    }
  }

  /// Editors and prompts take the index's lock for a moment all the time.
  private func waitForIndex() {
    let deadline = Deadline(after: .seconds(2))
    while FileSystem.exists(repository.gitFolder + "/index.lock"), !deadline.hasPassed {
      Deadline(after: .milliseconds(20)).sleep()
    }
  }
}

extension GitError {
  /// Git checks all files before it writes one, but does not take back what it has written if it then fails.
  fileprivate var cameWhileWritingFiles: Bool {
    cameAfterWritingIndex
      || mentions(
        "filter", "unable to write", "unable to create", "unable to unlink", "cannot create directory",
        "unable to read",
        "No space left", "Disk quota", "promisor") && !mentions("would be overwritten", "would be removed")
  }

  fileprivate var cameAfterWritingIndex: Bool { mentions("ref 'HEAD'", "aborted by", "unable to append") }
}

/// Copies of the files that a command is about to replace.
private struct Backup {
  private let paths: [String]
  private let root: String
  private let copy: String

  init(of paths: [String], in root: String, to copy: String) throws {
    self.paths = paths.filter { FileFacts(of: root + "/" + $0)?.isFolder != true }
    self.root = root
    self.copy = copy
    try FileSystem.makeDirectory(copy)
    try Self.copy(self.paths.filter { FileFacts(of: root + "/" + $0) != nil }, from: root, to: copy)
  }

  /// Puts back each file that has been written or deleted since, and removes each that has been created.
  func restore() throws {
    let changed = paths.filter { path in
      let (now, before) = (FileFacts(of: root + "/" + path), FileFacts(of: copy + "/" + path))
      return now?.written != before?.written || now?.size != before?.size
    }
    for path in changed.sorted(by: >) where FileFacts(of: root + "/" + path)?.isFolder == false {
      try FileSystem.remove(root + "/" + path)
      for folder in sequence(first: FileSystem.parent(of: path), next: FileSystem.parent).prefix(while: { $0 != "." }) {
        FileSystem.removeIfEmpty(root + "/" + folder)
      }
    }
    try Self.copy(changed.filter { FileFacts(of: copy + "/" + $0)?.isFolder == false }, from: copy, to: root)
  }

  private static func copy(_ paths: [String], from source: String, to target: String) throws {
    guard !paths.isEmpty else { return }
    let command = ["xargs", "-0", "cp", "-P", "--preserve=mode,timestamps", "--parents", "-t", target, "--"]
    let result = try ChildProcess(command, in: source).run(input: paths.asFields, timeout: .seconds(3600))
    guard result.status == 0 else {
      throw GitError.failed(folder: source, status: result.status, errors: result.errors)
    }
  }
}
