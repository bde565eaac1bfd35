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
      throw TransitError.cannotMerge(.notMerged(task: task.fullLabel, base: base.label))
    }
    try route.checkCanMove(base)
    let change =
      try holdsOnlyThisTask(arrival, merged)
      ? arrival : code.scratchCommit(of: merged.tree, after: merged.from, in: route.checkout)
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
    var record = CodeRecord(mergeState: .unmerged)
    record.handed = merged
    if let place = try putOnBranch(work, inPlaceOf: merged) {
      record.handed = work
      record.place = place
      record.start = CodeRecord.Start(commit: commit, date: route.tasks.store.now())
    }
    try route.tasks.handOverAgain(
      task.id, with: record, note: "Its merge into \(base.name) was reverted.", by: route.actor)
    return MergeOutcome(
      task: try route.tasks.summary(.id(task.id), includingDeleted: true), base: base.name,
      kind: .reverted(commit: commit),
      publication: publication)
  }

  /// Code that came by another route need not be one commit, and a merge brings in all that the work was built on.
  private func holdsOnlyThisTask(_ arrival: String, _ merged: CodeVersion) throws -> Bool {
    guard arrival == task.work.code.merge?.commit,
      let before = try code.repository.commits([arrival], excluding: [], limit: 1).first?.parents.first
    else { return false }
    return try !code.repository.has(merged.from) || code.repository.isAncestor(merged.from, of: before)
  }

  /// Returns the work as a new commit on top of the revert. The old commits are a part of the base branch's history for
  /// good, so a rebase of those would drop them.
  private func commitOfWork(after revert: String, restoring earlier: String) throws -> CodeVersion {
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

  /// Moves the branch of Transit's own worktree to the work, or makes a new one. A branch of the user's stays as it is.
  /// Returns nil if work has gone on in that worktree, which then remains the task's.
  private func putOnBranch(_ work: CodeVersion, inPlaceOf merged: CodeVersion) throws -> CodeRecord.Place? {
    let places = route.tasks.store.places
    let records = route.review.worktrees.records
    let known = try records.record(of: task.id)
    let taken = code.source.branches.local
    if let known, let worktree = try Repository(worktreeAt: known.path) {
      guard known.ownsBranch, try Branches(of: worktree).current == known.branch, taken[known.branch] == merged.commit,
        try RepositoryWriter(worktree).resetKeepingEdits(to: work.commit)
      else { return nil }
      return places.place(branch: known.branch, worktree: known.path)
    }
    let names =
      [task.branch].compactMap { $0 }
      + sequence(first: TaskWorktree.branchName(for: task)) { $0 + "-again" }
      .prefix(taken.count + 1)
    let branch = try required(names.first { taken[$0] == nil }, "a free name")
    var made = known ?? TaskWorktree.new(for: task, in: route.checkout.folder, branch: branch)
    made.branch = branch
    made.ownsBranch = true
    try records.save(made, of: task.id)
    try RepositoryWriter(route.checkout).createBranch(branch, at: work.commit)
    return places.place(branch: branch, worktree: nil)
  }
}
