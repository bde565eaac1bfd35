import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// The folders to which a clean-up has moved a task's other files.
struct KeptFolders: LocalRecord {
  static let suffix: String = ".kept"

  var paths: [String]

  init(paths: [String]) { self.paths = paths }
  init(_ stored: inout StoredKeys<Self>) throws(FormatError) { paths = try stored("paths", \.paths) }
}

/// Removes the worktree and the branch that Transit has made for one task, as far as that loses nothing.
final class WorktreeCleanUp {
  /// The most seconds that `cleanup` may take. Merges wait for it.
  private static let timeLimit: Int = 120

  private let task: TaskSummary
  private let project: Project
  private let review: ReviewService
  private let others: [TaskSummary]
  /// The repository that the worktree was added to, or nil if it is gone.
  private let checkout: Repository?
  private let settings: ProjectSettings
  let made: TaskWorktree

  /// Returns nil if Transit has made no worktree for the task.
  init?(for task: TaskSummary, in project: Project, review: ReviewService) throws {
    let finder = try review.finder(for: task, in: project)
    guard let made = finder.made else { return nil }
    self.task = task
    self.project = project
    self.review = review
    self.made = made
    others = finder.others.filter { !$0.isClosed || $0.isUnmerged }
    settings = finder.settings
    checkout = try Repository(at: made.checkout)
  }

  var hasFolder: Bool { FileSystem.exists(made.path) }

  /// Removes what can be removed, and moves the files that are saved nowhere to a folder beside the worktrees.
  func run(into outcome: inout CleanUpOutcome) throws {
    var made = made
    if hasFolder {
      let objection = try reasonToKeepWorktree()
      made.cleanupFailure = objection == nil ? try runCleanupCommand() : nil
      if let reason = objection ?? made.cleanupFailure {
        outcome.keptWorktree = (made.path, reason)
        made.cleanedUpFor = task.ending
        return try review.worktrees.records.save(made, of: task.id)
      }
      // A branch that was renamed is still the one that Transit made.
      if let branches = try Repository(worktreeAt: made.path).map(Branches.init), branches.local[made.branch] == nil {
        made.branch = branches.current ?? made.branch
        try review.worktrees.records.save(made, of: task.id)
      }
      outcome.moved = try removeFolder()
      outcome.hasRemovedWorktree = true
    }
    try forget()
    let tip = try tip(of: made.branch)
    if task.isMerged || !task.stepIDs.isEmpty, let tip, let checkout, made.ownsBranch,
      try reasonToKeep(branch: made.branch, at: tip) == nil
    {
      try RepositoryWriter(checkout).deleteBranch(made.branch, at: tip)
      outcome.removedBranch = made.branch
    } else if tip != nil, made.ownsBranch {
      outcome.keptBranch = made.branch
      made.cleanedUpFor = task.ending
      return try review.worktrees.records.save(made, of: task.id)
    }
    try review.worktrees.records.save(nil, of: task.id)
  }

  /// Deletes the worktree with all that it holds. Precondition: the user has confirmed that.
  func deleteWorktree() throws {
    // The user has been told of an earlier failure, and wants the worktree gone all the same.
    if let failure = try runCleanupCommand(), made.cleanupFailure == nil {
      var made = made
      made.cleanupFailure = failure
      try review.worktrees.records.save(made, of: task.id)
      throw TransitError.system("\(made.path) was not removed, because \(failure). Run this again to remove it anyway")
    }
    try FileSystem.removeEvenIfReadOnly(made.path)
    try forget()
    if try !made.ownsBranch || tip(of: made.branch) == nil { try review.worktrees.records.save(nil, of: task.id) }
  }

  /// Deletes the branch. Precondition: the user has confirmed that for this commit.
  func deleteBranch(at tip: String) throws {
    guard let checkout else { return }
    if let folder = try Branches(of: checkout).worktree(of: made.branch) {
      throw TransitError.system("\(made.branch) is checked out in \(folder), so it was not deleted")
    }
    try RepositoryWriter(checkout).deleteBranch(made.branch, at: tip)
    if !hasFolder { try review.worktrees.records.save(nil, of: task.id) }
  }

  func tip(of branch: String) throws -> String? { try checkout.flatMap { try Branches(of: $0).local[branch] } }

  /// The unfinished task that also works in the worktree or on its branch.
  var sharer: TaskSummary? { others.first { $0.branch == made.branch || $0.worktree == made.path } }

  /// Returns the files of the worktree that are saved nowhere.
  func unsavedPaths() throws -> [String] {
    try contents()?.rest() ?? FileSystem.names(in: made.path).sorted()
  }

  /// Returns why the worktree must stay, as the end of a sentence, or nil if it can go.
  func reasonToKeepWorktree() throws -> String? {
    if let sharer { return "\(sharer.typedID) still uses it" }
    // An interrupted clean-up has left only what it was about to move.
    guard FileSystem.exists(made.path + "/.git") else { return nil }
    guard let repository = try Repository(worktreeAt: made.path) else { return "git cannot open it" }
    guard repository.isLinked else { return "it is a clone of its own" }
    if try repository.worktrees().contains(where: { $0.path == made.path && $0.isLocked }) { return "it is locked" }
    if let operation = try repository.operationInProgress() { return "a \(operation) is in progress there" }
    if let name = try repository.submodulesWithUnpushedCommits().first {
      return "its submodule \(name) has commits that no remote has"
    }
    guard let head = try repository.head() else { return nil }
    let branch = try Branches(of: repository).current
    guard task.isMerged else {
      return try branch != nil || repository.isOnSomeBranch(head) ? nil : "it has commits that are on no branch"
    }
    return try wasMerged(head) || repository.isOnSomeBranch(head, besides: branch)
      ? nil : "it has commits that were not merged"
  }

  /// Returns why a branch must stay, as the end of a sentence, or nil if it can go.
  func reasonToKeep(branch: String, at tip: String) throws -> String? {
    guard let checkout else { return nil }
    let branches = try Branches(of: checkout)
    if let sharer { return "\(sharer.typedID) still uses it" }
    if let folder = try branches.worktree(of: branch), folder != made.path { return "it is checked out in \(folder)" }
    // The copy that was pushed is the task's too, and may be deleted next.
    let others = ([branches.local] + branches.remotes.values).flatMap { $0.filter { $0.key != branch }.values }
    let onlyHere = try checkout.commits([tip], excluding: others).count
    guard onlyHere > 0 else { return nil }
    guard task.isMerged, try wasMerged(tip), let handed = task.work.code.handed else {
      return "it has \(onlyHere.counting("commit")) that no other branch has"
    }
    let isHere = try FileSystem.withTemporaryDirectory(named: "transit") { scratch in
      var repository = checkout
      try repository.keepObjects(in: scratch, reading: keptObjects)
      let search = ArrivalSearch(for: handed, mergedAs: task.work.code.merge?.commit, in: repository)
      return try search.find(in: BaseBranch(among: branches, settings)?.commits ?? []).isPresent
    }
    return isHere ? nil : "its code was not found on the base branch of this machine"
  }

  /// Returns how the project's `cleanup` command has failed, as the end of a sentence, or nil if it has not.
  private func runCleanupCommand() throws -> String? {
    guard let script = settings.cleanup, !made.isHalfMade, FileSystem.exists(made.path + "/.git") else { return nil }
    let variables = try review.variables(for: task, in: project, at: made)
    let (status, output) = try UserCommand(stoppingAtFailure: script, variables: variables, folder: made.path)
      .run(timeLimit: min(settings.timeLimit, Self.timeLimit), setBy: nil)
    guard status != 0 else { return nil }
    let last = output.lines.last?.unlessBlank.map { " (\($0.prefix(200)))" } ?? ""
    return "your cleanup command ended with status \(status)\(last)"
  }

  private var keptObjects: [String] { [review.folder(of: task.id)].filter(FileSystem.exists) }

  private func wasMerged(_ commit: String) throws -> Bool {
    guard let handed = task.work.code.handed, let checkout else { return false }
    return try checkout.isAncestor(commit, of: handed.commit)
  }

  private func contents() throws -> WorktreeContents? {
    try Repository(worktreeAt: made.path).map {
      try WorktreeContents(
        of: $0, merged: task.isMerged ? task.work.code.handed?.tree : nil, prepared: made.prepared,
        keptObjects: keptObjects)
    }
  }

  /// Returns where the rest of the files went, if there were any.
  private func removeFolder() throws -> (paths: [String], folder: String)? {
    var rest = try contents()?.deleteSaved() ?? []
    FileSystem.removeIfEmpty(made.path)
    guard hasFolder else { return nil }
    if rest.isEmpty { rest = try FileSystem.names(in: made.path).sorted() }
    let parent = FileSystem.parent(of: made.path) + "/kept"
    let names = (1...).lazy.map { [task] in "\(parent)/\(task.typedID)" + ($0 == 1 ? "" : "-\($0)") }
    let folder = try required(names.first { !FileSystem.exists($0) }, "a free name")
    let records = LocalRecords<KeptFolders>(in: review.store.places)
    try records.save(KeptFolders(paths: (records.record(of: task.id)?.paths ?? []) + [folder]), of: task.id)
    try FileSystem.makeDirectory(parent)
    try FileSystem.move(made.path, to: folder)
    return (rest, folder)
  }

  private func forget() throws {
    guard !hasFolder else { return }
    try review.ports.release(of: task.id)
    for suffix in [".lock", ".ignored"] { try FileSystem.remove(review.worktrees.file(of: task.id, suffix)) }
    if let checkout { try RepositoryWriter(checkout).forgetWorktree(at: made.path) }
    FileSystem.removeIfEmpty(FileSystem.parent(of: made.path))
  }
}

extension TaskSummary {
  /// Names the moment at which the task was merged, abandoned, deleted or split into steps. It is nil for any other task.
  var ending: String? {
    if isDeleted { return "deleted \(changed.milliseconds)" }
    if let spec = planning.approved, !spec.steps.isEmpty { return "split " + spec.version.text }
    return isMerged || status == .abandoned ? "\(status.rawValue) \(standing.changed.milliseconds)" : nil
  }
}
