import GitKit
import SystemKit
import TransitDomain

/// The steps that a merge and a revert share: commit in a temporary worktree, check the result, and move the base branch.
struct MergeRoute {
  /// The user's own checkout of the repository.
  let checkout: Repository
  let settings: ProjectSettings
  let options: CommitOptions
  let actor: Actor
  let service: MergeService
  let onStep: (MergeService.Step) -> Void

  var review: ReviewService { service.review }
  var tasks: TaskService { service.tasks }

  /// Runs `body` on a task's code. If the merge is to be published, it fetches the base branch first.
  func withCode<Value>(of found: DetailedTask, _ body: (TaskCode) throws -> Value) throws -> Value {
    if settings.publishesMerges {
      let base = BaseBranch(among: try Branches(of: checkout), settings)
      if let name = base?.name ?? settings.base { try remote(for: name, named: base?.remoteName).update(name) }
    }
    return try review.withCode(of: found, fetching: true, settings: settings, body)
  }

  func base(of code: TaskCode) throws -> BaseBranch {
    guard let base = code.source.base else { throw TransitError.cannotMerge(.noBase(configured: settings.base)) }
    return base
  }

  func check(of code: TaskCode) -> Check { Check(code: code, checkout: checkout, settings: settings, review: review) }

  /// Returns the message to commit with: the user's, or the usual one with their first line.
  func message(inPlaceOf usual: String) -> String {
    guard let own = options.message?.trimmed.unlessBlank else { return usual }
    return own.lines.count > 1 ? own : ([own] + usual.lines.dropFirst()).joined(separator: "\n")
  }

  /// Commits what is staged in a temporary worktree.
  /// - Parameters:
  ///   - isMerge: Whether git has prepared the message already.
  ///   - subject: What to call the result if it fails the check. With nil, it is not checked.
  func commit(
    in worktree: TemporaryWorktree, _ code: TaskCode, message: String, isMerge: Bool, checking subject: String?
  )
    throws -> String
  {
    let check = check(of: code)
    // Hooks often need what `prepare` installs. None of that is committed.
    let isPrepared = try options.runsHooks && worktree.hasCommitHooks()
    if isPrepared {
      let tree = try worktree.stagedTree()
      let outcome = try check.prepare(worktree)
      guard outcome.hasPassed else { throw TransitError.cannotMerge(.prepareFailed(output: outcome.output)) }
      try worktree.stage(tree, withFiles: false)
    }
    let commit: String
    do {
      commit = try worktree.commit(
        message: isMerge ? nil : message, runsHooks: options.runsHooks, mayPrompt: options.mayPrompt)
    } catch let error as GitError {
      throw TransitError.cannotMerge(
        .commitRefused(message: message, reason: error.words, wantsTerminal: error.wantsTerminal && !options.mayPrompt))
    }
    if let subject {
      try expectPass(check.run(in: worktree, isPrepared: isPrepared) { onStep(.checking) }, of: subject)
    }
    return commit
  }

  func expectPass(_ outcome: Check.Outcome?, of subject: String) throws(TransitError) {
    if let outcome, !outcome.hasPassed { throw .cannotMerge(.checkFailed(subject: subject, output: outcome.output)) }
  }

  /// Throws if the base branch could not move now, so that no check runs in vain.
  func checkCanMove(_ base: BaseBranch) throws {
    guard settings.pushes else { return _ = try place(of: base.name) }
    guard base.remote == nil else { return }
    throw TransitError.cannotMerge(.baseNotPushed(base: base.name, remote: try remote(for: base.name).name))
  }

  /// Moves the base branch to a commit that descends from `base.commit`. Returns nil if someone else has moved it meanwhile.
  ///
  /// The push comes first, so that a rejected one leaves everything as it was. Once it has succeeded, nothing throws.
  func move(_ base: BaseBranch, to commit: String) throws -> MergeOutcome.Publication? {
    guard settings.pushes else {
      guard try follow(base.name, from: base.local, to: commit) else { return nil }
      return try lead(of: commit, over: base)
    }
    let remote = try remote(for: base.name)
    let old = try Branches(of: checkout).remotes[remote.name]?[base.name]
    guard [nil, base.commit].contains(old) else { return nil }
    do { try remote.calling(isPush: true) { try $0.push(commit, to: base.name, replacing: old) } } catch {
      // The first failure is the one to report if the remote cannot be asked now.
      guard let theirs = try? remote.commit(of: base.name), theirs != old else { throw error }
      guard theirs == commit else { return nil }
    }
    return catchUp(base, to: commit, on: remote.name)
  }

  /// Brings the local branch up to a commit that the remote has, if that is a fast-forward.
  func catchUp(_ base: BaseBranch, to commit: String, on remote: String) -> MergeOutcome.Publication {
    do {
      let local = try Branches(of: checkout).local[base.name]
      if let local, try checkout.isAncestor(commit, of: local) { return .pushed }
      let isBehind = try local.map { try checkout.isAncestor($0, of: commit) } ?? true
      return try isBehind && follow(base.name, from: local, to: commit)
        ? .pushed : .pushedOnly(remote: remote, reason: nil)
    } catch TransitError.cannotMerge(.baseNotMoved(_, _, let reason)) {
      return .pushedOnly(remote: remote, reason: reason)
    } catch {
      return .pushedOnly(remote: remote, reason: TransitError(error).message)
    }
  }

  /// Returns how far a commit of the local branch is ahead of the remote's copy.
  func lead(of commit: String, over base: BaseBranch) throws -> MergeOutcome.Publication {
    guard let name = base.remoteName, let remote = base.remote else { return .none }
    let ahead = try checkout.commits([commit], excluding: [remote]).count
    return ahead == 0 ? .none : .notPushed(remote: name, ahead: ahead)
  }

  /// Fast-forwards the local branch. Returns false if it is no longer at `old`.
  private func follow(_ branch: String, from old: String?, to commit: String, triesLeft: Int = 2) throws -> Bool {
    let place = try place(of: branch)
    guard try Branches(of: checkout).local[branch] == old else { return false }
    do {
      if let place, let old {
        try RepositoryWriter(place).fastForward(checkedOutBranch: branch, from: old, to: commit)
      } else {
        try RepositoryWriter(checkout).fastForward(idleBranch: branch, to: commit)
      }
      return true
    } catch let error as GitError {
      if let now = try Branches(of: checkout).local[branch], now != old {
        return try checkout.isAncestor(commit, of: now)
      }
      // The user may have switched branches just now.
      if triesLeft > 0, try self.place(of: branch)?.root != place?.root {
        return try follow(branch, from: old, to: commit, triesLeft: triesLeft - 1)
      }
      throw TransitError.cannotMerge(.baseNotMoved(base: branch, folder: place?.root, reason: error.words))
    }
  }

  /// Returns the worktree in which a branch is checked out. Throws if the user is in the middle of something there.
  private func place(of branch: String) throws -> Repository? {
    try checkout.checkNoRebase(of: branch)
    let listed = try checkout.worktrees().filter { $0.branch == branch && FileSystem.exists($0.path) }
    guard let first = listed.first else { return nil }
    guard listed.count == 1 else {
      throw TransitError.cannotMerge(.checkedOutTwice(base: branch, folders: listed.map(\.path)))
    }
    guard !first.isUnlocated else {
      throw TransitError.cannotMerge(.checkoutUnknown(base: branch, gitFolder: first.path))
    }
    guard let place = try first.path == checkout.root ? checkout : Repository(worktreeAt: first.path) else {
      throw TransitError.missingCode(.brokenWorktree(first.path))
    }
    try place.checkIsIdle()
    return place
  }

  func remote(for branch: String, named given: String? = nil) throws -> RepositoryRemote {
    guard let name = given ?? checkout.pushRemote(of: branch) else {
      throw TransitError.cannotMerge(.noRemote(folder: checkout.folder))
    }
    return RepositoryRemote(name, of: checkout, mayPrompt: options.mayPrompt)
  }
}

extension Repository {
  /// Throws if git is in the middle of something in this worktree.
  func checkIsIdle() throws {
    guard let operation = try operationInProgress() else { return }
    throw TransitError.cannotMerge(.operationInProgress(operation: operation, folder: root ?? folder))
  }

  func checkNoRebase(of branch: String) throws {
    guard let folder = try worktree(rebasing: branch) else { return }
    throw TransitError.cannotMerge(.operationInProgress(operation: "rebase", folder: folder))
  }
}
