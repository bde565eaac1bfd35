import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// Something that Transit has made for a task and has not removed.
package struct KeptItem: Sendable {
  package enum Kind: String, Sendable {
    case worktree, files, branch
    case remoteBranch = "remote-branch"
  }

  package let listed: ListedTask
  package let kind: Kind
  /// The path of a folder, or the name of a branch.
  package let name: String
  /// The bytes that a folder takes.
  package var size: Int?
  /// The commit that a branch is at.
  package var commit: String?
  package let reason: String
  /// False if an unfinished task may still need it, and the user has not named that task.
  package var isRemovable: Bool = true
}

// What `transit clean` lists and removes.
extension CleanUpService {
  /// Returns what is kept for some tasks, or for all. What an agent or a review is using now is left out.
  package func keptItems(of named: [TaskReference], for actor: Actor) throws -> [KeptItem] {
    try actor.checkIsNoAgent(to: "clean")
    try tasks.mergeWatch.look()
    let folders = try keptFolders.all()
    let pushed = try branches.records.all()
    var ids = Set(try review.worktrees.records.all().keys).union(folders.keys).union(pushed.keys)
    if !named.isEmpty { ids.formIntersection(try named.map { try tasks.summary($0, includingDeleted: true).id }) }
    return try listedTasks(ids).flatMap { listed in
      let task = listed.task
      let files = try (folders[task.id]?.paths ?? []).filter(FileSystem.exists).map { path in
        let reason =
          "These files of its worktree were saved nowhere else: \(try FileSystem.names(in: path).sorted().listed)."
        return KeptItem(
          listed: listed, kind: .files, name: path, size: try FileSystem.diskUsage(of: path), reason: reason)
      }
      let isInUse = review.isLocal(task) && !task.isDeleted && (task.work.claim != nil || task.status.isHandoff)
      guard !isInUse else { return files }
      var items = try worktreeItems(of: listed)
      if let record = pushed[task.id], let commit = record.commit {
        let warning = task.isMerged ? nil : "Its commits were not merged."
        let reason = [task.state, record.problem ?? warning].compactMap { $0 }.joined(separator: " ")
        items.append(
          KeptItem(
            listed: listed, kind: .remoteBranch, name: record.remote + "/" + record.branch, commit: commit,
            reason: reason))
      }
      let isNeeded = named.isEmpty && (!task.isClosed || task.isUnmerged)
      for index in items.indices where isNeeded { items[index].isRemovable = false }
      return items + files
    }
  }

  /// Deletes an item, whatever it holds. Precondition: the user has seen it listed, and has confirmed.
  package func remove(_ item: KeptItem) throws {
    let task = item.listed.task
    guard item.kind != .remoteBranch else { return try branches.delete(task.id) }
    try underLock {
      let now = try tasks.summary(.id(task.id), includingDeleted: true)
      guard now.request == task.request, now.work.claim?.id == task.work.claim?.id else {
        throw TransitError.conflict(.changedSinceShown(now: now.status), task: task.fullLabel)
      }
      let worktree = try WorktreeCleanUp(for: task, in: item.listed.project, review: review)
      switch item.kind {
      case .worktree:
        try AgentFiles(in: store.places).closeWindows(of: task.id)
        try worktree?.deleteWorktree()
      case .branch: try worktree?.deleteBranch(at: required(item.commit, "commit"))
      case .files, .remoteBranch:
        try FileSystem.removeEvenIfReadOnly(item.name)
        let parent = FileSystem.parent(of: item.name)
        for folder in [parent, FileSystem.parent(of: parent)] { FileSystem.removeIfEmpty(folder) }
        let rest = try keptFolders.record(of: task.id)?.paths.filter(FileSystem.exists) ?? []
        try keptFolders.save(rest.isEmpty ? nil : KeptFolders(paths: rest), of: task.id)
      }
    }
  }

  private var keptFolders: LocalRecords<KeptFolders> { LocalRecords(in: store.places) }

  private func worktreeItems(of listed: ListedTask) throws -> [KeptItem] {
    guard let cleanUp = try WorktreeCleanUp(for: listed.task, in: listed.project, review: review) else { return [] }
    let made = cleanUp.made
    func reason(_ endings: String?...) -> String {
      ([listed.task.state] + endings.compactMap { $0?.asSentence }).joined(separator: " ")
    }
    var items: [KeptItem] = []
    if cleanUp.hasFolder {
      let why: String
      do {
        let unsaved = try cleanUp.unsavedPaths()
        let files = unsaved.isEmpty ? nil : "these files are saved nowhere else: \(unsaved.listed)"
        why = reason(try cleanUp.reasonToKeepWorktree() ?? made.cleanupFailure, files)
      } catch let error as GitError {
        why = reason("it may hold unsaved work, since git cannot read it: " + error.words)
      }
      let size = try FileSystem.diskUsage(of: made.path)
      items.append(KeptItem(listed: listed, kind: .worktree, name: made.path, size: size, reason: why))
    }
    if made.ownsBranch, let tip = try cleanUp.tip(of: made.branch) {
      let why = try cleanUp.reasonToKeep(branch: made.branch, at: tip) ?? "deleting it loses nothing"
      items.append(KeptItem(listed: listed, kind: .branch, name: made.branch, commit: tip, reason: reason(why)))
    }
    for index in items.indices where cleanUp.sharer != nil { items[index].isRemovable = false }
    return items
  }
}

extension TaskSummary {
  /// A sentence about how far the task has come.
  fileprivate var state: String {
    if isDeleted { return "The task is deleted." }
    if isMerged { return "The task is merged." }
    if isUnmerged { return "The task is done, but not merged." }
    return status.isTerminal ? "The task is \(status.rawValue)." : "The task is not finished."
  }
}
