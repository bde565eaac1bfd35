import GitKit
import TransitDomain
import TransitStore

/// One attempt of `MergeService.revert`.
struct Revert {
  let code: TaskCode
  let route: MergeRoute

  private var task: TaskSummary { code.task }

  /// Returns nil if someone else has moved the base branch meanwhile.
  func run() throws -> MergeOutcome? {
    let base = try route.base(of: code)
    let merged = task.work.code.handed ?? code.version
    let search = ArrivalSearch(for: merged, mergedAs: task.work.code.merge?.commit, in: code.repository)
    guard case .present(let arrival) = try search.find(in: [base.commit]), try code.hasChanges() || task.isMerged else {
      throw TransitError.cannotMerge(.notMerged(task: task.fullLabel))
    }
    try route.checkCanMove(base)
    // Code that came by another route need not be one commit, nor be alone in its commit.
    let change =
      arrival == task.work.code.merge?.commit
      ? arrival : try code.scratchCommit(of: merged.tree, after: merged.from, in: route.checkout)
    let title = route.message(inPlaceOf: "Revert \"\(task.commitTitle)\"")
    let reference = "This reverts commit \(arrival)."
    let message = title.contains(reference) ? title : title + "\n\n" + reference
    let commit = try route.review.withTemporaryWorktree(of: route.checkout, at: base.commit) { worktree in
      let conflicts = try worktree.revert(change)
      guard conflicts.isEmpty else {
        throw TransitError.cannotMerge(.revertConflicts(task: task.fullLabel, base: base.label, paths: conflicts))
      }
      return try route.commit(
        in: worktree, code, message: message, isMerge: false, checking: "\(base.name) without \(task.fullLabel)")
    }
    let work = try commitOfWork(after: commit, restoring: base.commit)
    guard let publication = try route.move(base, to: commit) else { return nil }
    try reopen(with: work, base: base)
    route.tasks.mergeWatch.look(at: code.project)
    return MergeOutcome(
      task: try route.tasks.summary(.id(task.id)), base: base.name, kind: .reverted(commit: commit),
      publication: publication)
  }

  /// Returns the work as a new commit on top of the revert, or nil if the task still has a branch of its own.
  ///
  /// The old commits are a part of the base branch's history for good, so a rebase of those would drop them.
  private func commitOfWork(after revert: String, restoring earlier: String) throws -> CodeVersion? {
    guard code.source.isOnBase || task.branch.flatMap({ code.source.branches.local[$0] }) == nil else { return nil }
    let message = try code.squashMessage()
    do {
      let commit = try RepositoryWriter(route.checkout).commit(
        earlier, after: revert, message: message, mayPrompt: route.options.mayPrompt)
      return CodeVersion(commit: commit, tree: try route.checkout.tree(of: commit), from: revert, uncommitted: [])
    } catch {
      throw TransitError.cannotMerge(
        .commitRefused(message: message, reason: error.words, wantsTerminal: error.wantsTerminal))
    }
  }

  private func reopen(with work: CodeVersion?, base: BaseBranch) throws {
    var record = CodeRecord(mergeState: .unmerged)
    record.handed = work ?? task.work.code.handed ?? code.version
    if let work {
      let taken = code.source.branches.local
      let usual = code.source.isOnBase ? nil : task.branch
      let branch =
        usual ?? sequence(first: TaskWorktree.branchName(for: task)) { $0 + "-again" }.first { taken[$0] == nil } ?? ""
      let worktrees = route.review.worktrees.records
      var made =
        try worktrees.record(of: task.id) ?? TaskWorktree.new(for: task, in: route.checkout.folder, branch: branch)
      made.branch = branch
      made.ownsBranch = true
      try worktrees.save(made, of: task.id)
      try RepositoryWriter(route.checkout).createBranch(branch, at: work.commit)
      record.place = route.tasks.store.places.place(branch: branch, worktree: nil)
      record.start = CodeRecord.Start(commit: work.from, date: route.tasks.store.now())
    }
    let note = "Its merge into \(base.name) was reverted."
    try route.tasks.handOverAgain(task.id, with: record, note: note, by: route.caller)
  }
}
