import GitKit
import TransitDomain

/// The rules that keep a merge from bringing in or publishing anything that the user has not seen and approved.
struct MergeGuard {
  let code: TaskCode
  let base: BaseBranch
  let settings: ProjectSettings

  private var task: TaskSummary { code.task }

  /// Throws unless the code is what the user has seen.
  /// - Parameter last: What a diff has last shown on this machine.
  func checkIs(_ seen: Seen.Code, last: LastShown?) throws(TransitError) {
    let isLastShown = last?.version.hasSameCode(as: code.version)
    let isSeen: Bool
    switch seen {
    case .handedOver: isSeen = !code.hasChangedSinceHandoff
    case .shown(let version), .justRead(let version): isSeen = version.hasSameCode(as: code.version)
    case .lastShown: isSeen = isLastShown != false && (last?.hasLines == true || !code.hasChangedSinceHandoff)
    case .commit(let start):
      guard start.count >= 4, code.version.commit.hasPrefix(start.lowercased()) else {
        throw .cannotMerge(.wrongCommit(task: task.fullLabel, given: start, latest: code.version.commit))
      }
      // A commit says nothing about the uncommitted files.
      isSeen = code.version.uncommitted.isEmpty || isLastShown ?? !code.hasChangedSinceHandoff
    }
    guard isSeen else { throw .cannotMerge(.codeChanged(task: task.typedID, now: code.version)) }
  }

  func checkOnlyReviewedWorkComesAlong() throws {
    let unapproved = code.commits.others.compactMap { group -> String? in
      if case .task(let label, isApproved: false, _) = group.owner { label } else { nil }
    }
    let waiting = code.finder.others.filter { unapproved.contains($0.label) && $0.pullRequestApproval != nil }
    if let first = waiting.first, let open = first.pullRequest {
      throw TransitError.cannotMerge(.builtOnPullRequest(task: task.fullLabel, other: first.label, open))
    }
    guard unapproved.isEmpty else {
      throw TransitError.cannotMerge(.unapprovedWork(task: task.fullLabel, others: unapproved))
    }
    guard !code.commits.bringsDroppedCommits else {
      throw TransitError.cannotMerge(.mixedWithDroppedCommits(task: task.fullLabel, base: base.label))
    }
    try checkUncommittedFiles()
    if settings.publishesMerges {
      try checkNothingElseIsPublished()
      try checkNoSecretIsPublished()
    }
  }

  /// Returns the commit to merge onto. If the task has started from a remote's copy of the base branch and the local one
  /// is behind that, the local one moves up first, so that a squash holds only the task's own work.
  func target() throws -> String {
    var target = base.commit
    for group in code.commits.others {
      guard let copy = base.copies.first(where: { group.owner == .branch($0.name) }),
        let shared = try code.repository.mergeBase(code.version.commit, copy.commit)
      else { continue }
      if try code.repository.isAncestor(target, of: shared) {
        target = shared
      } else if settings.merge == .squash, try !code.repository.isAncestor(shared, of: target) {
        throw TransitError.cannotMerge(.squashWouldHide(task: task.fullLabel, branch: copy.name))
      }
    }
    return target
  }

  /// Throws if the merge would point a submodule to a commit that others cannot get.
  func checkSubmodulesArePushed(in worktree: TemporaryWorktree, onto target: String, checkout: Repository) throws {
    for (path, commit) in try checkout.changedSubmodules(from: target, to: worktree.stagedTree()) {
      let copies = try code.folders(besides: checkout).compactMap { try Repository(worktreeAt: $0 + "/" + path) }
      guard try !copies.contains(where: { try $0.isOnSomeRemote(commit) }) else { continue }
      do { try worktree.fetchSubmodule(at: path) } catch {
        throw TransitError.cannotMerge(.unpushedSubmodule(path: path, commit: commit, reason: error.words))
      }
    }
  }

  /// In its own worktree, Transit commits the files that the review has shown, but not those that it only named.
  private func checkUncommittedFiles() throws {
    func refusal(_ paths: [String], in place: String) -> TransitError {
      .cannotMerge(.uncommitted(task: task.fullLabel, paths: paths, place: place))
    }
    if code.lacksUncommittedFiles, let handed = task.work.code.handed {
      throw refusal(handed.uncommitted, in: "its worktree on " + (task.work.code.place?.machine ?? "another machine"))
    }
    // Without a record of what `prepare` has made, its files cannot be told from the agent's.
    let commitsFiles = code.ownWorktree.map { !$0.isPrepared || $0.prepared != nil } ?? false
    let paths = try (commitsFiles ? [] : code.version.uncommitted) + code.omissions.differingPaths(in: code.repository)
    guard paths.isEmpty else { throw refusal(paths, in: code.source.worktree ?? "its last handoff") }
  }

  private func checkNoSecretIsPublished() throws {
    guard let prepared = code.finder.made?.prepared else { return }
    // A squash publishes only the final files.
    let held = try code.committedPreparedFiles().filter(prepared.wasIgnored)
    let paths = settings.merge == .squash ? try code.changedPaths().filter(held.contains) : held
    guard paths.isEmpty else {
      throw TransitError.cannotMerge(.wouldPublishIgnored(task: task.fullLabel, paths: paths))
    }
  }

  private func checkNothingElseIsPublished() throws {
    let ofTasks = Set(([task] + code.finder.others).compactMap(\.branch))
    let ofRemote = base.remoteName.flatMap { code.source.branches.remotes[$0] } ?? [:]
    let published = ofRemote.filter { !ofTasks.contains($0.key) }.map(\.value) + base.copies.map(\.commit)
    let unpublished = Set(try code.repository.commits([code.version.commit], excluding: published).map(\.hash))
    let groups = code.commits.others.compactMap { group -> (name: String, count: Int)? in
      guard case .branch(let name) = group.owner else { return nil }
      return (name, group.commits.count { unpublished.contains($0.hash) })
    }.filter { $0.count > 0 }
    guard !groups.isEmpty else { return }
    let count = groups.map(\.count).reduce(0, +)
    throw TransitError.cannotMerge(.wouldPublish(task: task.fullLabel, count: count, of: groups.map(\.name)))
  }
}
