import SystemKit
import TransitDomain
import TransitStore

/// Finds a task's code on this machine, and tells what has changed in it.
package struct ReviewService: Sendable {
  package struct Changes: Sendable {
    /// The changes since the branch left the default branch.
    package let whole: Diff
    /// The changes since the work was last sent back. It is nil if it never was, or if that state cannot be found.
    package let sinceReview: Diff?
    /// The commits that make up `whole`, newest first.
    let commits: [ChangeSummary.Commit]

    package var summary: ChangeSummary { ChangeSummary(commits: commits, files: whole.files) }
  }

  /// The repository and commit at which a task's branch was found.
  private struct Source {
    var repository: Repository
    let isCheckedOut: Bool
    /// The branch's latest commit, or nil if it has none yet.
    let commit: String?

    func files() throws -> WorkingFiles {
      try isCheckedOut ? .read(from: repository) : WorkingFiles(tree: commit ?? "")
    }
  }

  private static let emptyTree: [String] = ["hash-object", "-t", "tree", "/dev/null"]
  private static let defaultBranches: [String] = ["main", "master", "trunk"]

  private let store: Store
  private let settings: SettingsFile

  package init(store: Store) {
    self.store = store
    settings = SettingsFile(of: store)
  }

  package func checkout(of project: Project) throws(TransitError) -> String? {
    [try settings.load().checkouts[project.id], project.repository].lazy.compactMap(Self.existingFolder).first
  }

  package func worktree(of task: TaskSummary) -> String? { Self.existingFolder(task.metadata["git.worktree"]) }

  /// Returns what has changed on the task's branch. Throws if its code cannot be found on this machine.
  /// - Parameter withLines: Pass false to get only the files and their line counts.
  package func changes(of found: DetailedTask, withLines: Bool = true) throws -> Changes {
    var source = try source(of: found)
    let kept = folder(of: found.task.id)
    return try FileSystem.withTemporaryDirectory(named: "transit") { scratch in
      try source.repository.keepObjects(in: scratch, reading: FileSystem.exists(kept) ? [kept] : [])
      let files = try source.files()
      func diff(from old: String) throws -> Diff {
        func output(_ form: [String]) throws -> [UInt8] {
          try source.repository.run(
            ["diff-tree", "-r", "-M", "--no-ext-diff", "--no-textconv"] + form + [old, files.tree])
        }
        return try Diff(
          counts: output(["--numstat", "-z"]), patch: withLines ? output(["--patch"]) : [], omissions: files.omissions)
      }
      let base = try base(of: source, branch: found.task.metadata["git.branch"])
      // Git may have pruned the reviewed state. In that case, only the whole diff is shown.
      let since = withLines ? reviewed(found.task, in: source).flatMap { try? diff(from: $0) } : nil
      let commits = try source.commit.map { try source.repository.commits(from: base, to: $0) } ?? []
      return Changes(whole: try diff(from: base), sinceReview: since, commits: commits)
    }
  }

  /// Saves the files as the user reviewed them, including uncommitted ones, so that the next diff can start from there.
  /// It also deletes what was saved for tasks that are now finished.
  package func keepReviewed(_ found: DetailedTask) throws {
    var source = try source(of: found)
    let open = try store.read {
      try $0.tasks(matching: TaskFilter(unfinishedOnly: true), in: .number).map(\.task.id.text)
    }
    for name in try FileSystem.names(in: store.places.reviews) where !open.contains(name) {
      try FileSystem.remove(store.places.reviews + "/" + name)
    }
    try source.repository.keepObjects(in: folder(of: found.task.id))
    try FileSystem.replace(
      mark(for: found.task.summary.standing, of: found.task.id), with: Array(source.files().tree.utf8))
  }

  private static func existingFolder(_ path: String?) -> String? {
    path.flatMap { $0.hasPrefix("/") && FileSystem.exists($0 + "/") ? $0 : nil }
  }

  private func folder(of task: UUID) -> String { store.places.reviews + "/" + task.text }

  private func mark(for handoff: Standing, of task: UUID) -> String {
    folder(of: task) + "/handoff-\(handoff.changed.milliseconds)"
  }

  /// Returns the tree that was saved when the work was last sent back, or else the last commit before that moment.
  /// Returns nil if the task is finished or was never sent back.
  private func reviewed(_ task: TaskRecord, in source: Source) -> String? {
    guard let index = task.path.dropLast().lastIndex(where: { $0.status == .readyForReview }),
      !task.summary.status.isTerminal
    else { return nil }
    if let kept = try? FileSystem.contents(of: mark(for: task.path[index], of: task.id)) {
      return String(decoding: kept, as: UTF8.self)
    }
    return source.commit.flatMap {
      try? source.repository.text(["rev-list", "-1", "--before=" + task.path[index + 1].changed.text, $0]).unlessBlank
    }
  }

  private func base(of source: Source, branch: String?) throws -> String {
    let repository = source.repository
    guard let commit = source.commit else { return try repository.text(Self.emptyTree) }
    let named = try? repository.text(["symbolic-ref", "--short", "refs/remotes/origin/HEAD"])
    let names = named.map { [String($0.dropFirst("origin/".count))] } ?? Self.defaultBranches
    let references =
      names.map { "refs/remotes/origin/" + $0 } + names.filter { $0 != branch }.map { "refs/heads/" + $0 }
    let bases = references.compactMap(repository.commit(of:))
    return bases.isEmpty
      ? commit : try (try? repository.text(["merge-base", commit] + bases)) ?? repository.text(Self.emptyTree)
  }

  private func source(of found: DetailedTask) throws -> Source {
    func checkedOut(_ repository: Repository) -> Source {
      Source(
        repository: repository, isCheckedOut: true, commit: try? repository.text(["rev-parse", "--verify", "HEAD"]))
    }
    let own = worktree(of: found.task.summary).flatMap(Repository.init)
    guard let branch = found.task.metadata["git.branch"] else {
      guard let own else {
        throw TransitError.missingCode(.noBranchNamed(task: found.task.summary.label))
      }
      return checkedOut(own)
    }
    let repositories = [own, try checkout(of: found.project).flatMap(Repository.init)].compactMap { $0 }
    for repository in repositories {
      if let worktree = repository.branch == branch ? repository : repository.worktree(of: branch) {
        return checkedOut(worktree)
      }
      if let commit = repository.commit(of: "refs/heads/" + branch)
        ?? repository.commit(of: "refs/remotes/origin/" + branch)
      {
        return Source(repository: repository, isCheckedOut: false, commit: commit)
      }
    }
    let machine = Conversation(found.task).latestAgent?.machine
    let place = found.task.metadata["git.worktree"]
    if let machine, machine != Environment.machineName {
      throw TransitError.missingCode(.onAnotherMachine(branch: branch, machine: machine, worktree: place))
    }
    guard let repository = repositories.first else {
      throw TransitError.missingCode(.noCheckout(branch: branch, project: found.project.name, worktree: place))
    }
    throw TransitError.missingCode(.noSuchBranch(branch, folder: repository.folder))
  }
}
