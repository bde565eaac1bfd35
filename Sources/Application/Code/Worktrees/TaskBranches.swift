import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// A task's branch on a remote, which this machine has pushed or has tried to.
struct PushedBranch: LocalRecord {
  static let suffix: String = ".pushed"

  let checkout: String
  let remote: String
  let branch: String
  /// The commit that Transit has last put there, or nil if it has put none.
  var commit: String?
  /// Why the latest push or deletion did not happen. It can hold a hook's output, so it stays on this machine.
  var problem: String?
  /// When to try that again, in milliseconds. It is nil if another try would not help.
  var nextTry: Int?
}

extension PushedBranch {
  init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    checkout = try stored("checkout", \.checkout)
    remote = try stored("remote", \.remote)
    branch = try stored("branch", \.branch)
    commit = try stored("commit", \.commit)
    problem = try stored("problem", \.problem)
    nextTry = try stored("nextTry", \.nextTry)
  }
}

/// Pushes a task's branch, for a pull request or after a handoff in a project that has `push: true`, and deletes it from the remote once it is merged.
struct TaskBranches {
  /// The milliseconds between two tries.
  private static let retryPause: Int = 60_000

  let review: ReviewService
  let tasks: TaskService

  var records: LocalRecords<PushedBranch> { LocalRecords(in: review.store.places) }

  /// Pushes the latest handoff. If that fails, the review says why and it is tried again later.
  func push(_ id: UUID) throws {
    try underLock {
      let found = try tasks.detail(.id(id), includingDeleted: true)
      var record = try records.record(of: id)
      record?.problem = nil
      record?.nextTry = nil
      if try review.store.checkedSettings(of: found.project).pushes, found.task.summary.awaitsMerge,
        let handed = found.task.summary.work.code.current
      {
        record = try review.withCode(of: found) { try push(handed, of: found.task, $0, after: record) } ?? record
      }
      try records.save(record?.commit == nil && record?.problem == nil ? nil : record, of: id)
    }
  }

  /// Pushes code that the user has approved, and returns where it is now. It throws if that fails, and is not tried again.
  func publish(_ approved: CodeVersion, of task: TaskRecord, _ code: TaskCode, mayPrompt: Bool) throws -> PushedBranch {
    try underLock {
      var record = try destination(of: code, after: records.record(of: task.id))
      if let objection = try push(approved, of: task, code, to: &record, mayPrompt: mayPrompt, isReviewed: true) {
        throw TransitError.cannotMerge(.notPublished(task: task.summary.fullLabel, reason: objection))
      }
      try records.save(record.commit == nil ? nil : record, of: task.id)
      return record
    }
  }

  /// Deletes the branch of a merged task from the remote, provided that the remote's base branch has all that it holds.
  /// - Returns: The branch's name if it has been deleted.
  func deleteMerged(_ id: UUID) throws -> String? {
    try underLock {
      guard var record = try records.record(of: id) else { return nil }
      do {
        let tip = try record.commit.flatMap { _ in try remote(of: record, for: id).commit(of: record.branch) }
        record.nextTry = nil
        record.problem = try tip.flatMap { try delete(record, at: $0, of: id) }
        try records.save(record.problem == nil ? nil : record, of: id)
        return tip != nil && record.problem == nil ? record.remote + "/" + record.branch : nil
      } catch {
        try records.save(failed(record, because: TransitError(error).message), of: id)
        return nil
      }
    }
  }

  /// Notes the last commit of a branch whose pull request has been merged, which may be someone else's.
  func noteMerged(_ head: String, of id: UUID) throws {
    try underLock {
      guard var record = try records.record(of: id), record.commit != nil else { return }
      record.commit = head
      try records.save(record, of: id)
    }
  }

  /// Deletes a branch that the user has confirmed, unless someone has pushed to it since Transit did.
  func delete(_ id: UUID) throws {
    try underLock {
      guard let record = try records.record(of: id) else { return }
      try remote(of: record, for: id).calling(isPush: true) { remote in
        guard let commit = record.commit, try remote.commit(of: record.branch) != nil else { return }
        try remote.push(nil, to: record.branch, replacing: commit, runsHook: false)
      }
      try records.save(nil, of: id)
    }
  }

  private func push(_ handed: CodeVersion, of task: TaskRecord, _ code: TaskCode, after earlier: PushedBranch?) throws
    -> PushedBranch?
  {
    guard code.source.branch != nil, !code.source.isOnBase, !code.commits.isInBase else { return nil }
    var record = try destination(of: code, after: earlier)
    guard record.commit != handed.commit else { return record }
    do {
      if let objection = try objection(toPushing: handed, code, from: code.finder.usersCheckout()) {
        return failed(record, because: objection)
      }
      let problem = try push(handed, of: task, code, to: &record, mayPrompt: false, isReviewed: false)
      record.problem = problem
      return record
    } catch {
      return failed(record, because: TransitError(error).message)
    }
  }

  private func destination(of code: TaskCode, after earlier: PushedBranch?) throws -> PushedBranch {
    let branch = try required(code.task.openPullRequest?.branch ?? code.source.branch, "the task's branch")
    let name = code.source.branches.pushRemote(of: branch)
    var record = PushedBranch(checkout: try code.finder.usersCheckout().folder, remote: name ?? "", branch: branch)
    if earlier?.branch == branch, earlier?.remote == name { record.commit = earlier?.commit }
    return record
  }

  /// Pushes the code and returns nil. If that would overwrite someone else's work, it pushes nothing and returns the reason.
  /// - Parameter isReviewed: Whether the push may also add to commits that are not the task's.
  private func push(
    _ version: CodeVersion, of task: TaskRecord, _ code: TaskCode, to place: inout PushedBranch, mayPrompt: Bool,
    isReviewed: Bool
  ) throws -> String? {
    let checkout = try code.finder.usersCheckout()
    guard !place.remote.isEmpty else { throw TransitError.cannotMerge(.noRemote(folder: checkout.folder)) }
    let remote = RepositoryRemote(place.remote, of: checkout, mayPrompt: mayPrompt)
    let theirs = try remote.calling(isPush: true) { try $0.commit(of: place.branch) }
    // After a rebase the push must replace history, which it may do only if that is this task's own.
    let own = task.changes.compactMap(\.context.code?.handed?.commit) + (try commitsMadeForTask(version, code))
    if let theirs, !own.contains(theirs),
      try !(isReviewed && code.repository.isAncestor(theirs, of: version.commit))
    {
      return "\(place.remote) has a branch \(place.branch) with other work than this task's."
    }
    try code.copy(version.commit, to: checkout)
    if theirs != version.commit {
      try remote.calling(isPush: true) { try $0.push(version.commit, to: place.branch, replacing: theirs) }
    }
    // A branch of the user's that was on the remote before is not Transit's to delete.
    if theirs == nil || place.commit != nil || code.finder.made?.ownsBranch == true { place.commit = version.commit }
    return nil
  }

  /// Unlike the review, this leaves out what the branch held before the claim, which may be private.
  private func commitsMadeForTask(_ handed: CodeVersion, _ code: TaskCode) throws -> [String] {
    let start = [code.task.work.code.start?.commit, handed.from].compactMap { $0 }
    return try code.repository.commits([handed.commit], excluding: start).map(\.hash)
  }

  /// Returns why the code must not be published before the user has read it, or nil if it may.
  private func objection(toPushing handed: CodeVersion, _ code: TaskCode, from checkout: Repository) throws -> String? {
    let published = code.source.branches.remotes.values.flatMap(\.values)
    let made = Set(try commitsMadeForTask(handed, code))
    let others = try code.repository.commits([handed.commit], excluding: published).count { !made.contains($0.hash) }
    guard others == 0 else {
      return "Its branch also holds \(others.counting("commit")) from outside the task that no remote has."
    }
    if case let paths = try code.committedPreparedFiles(), !paths.isEmpty {
      return CodeWarning.preparedFilesCommitted(paths).message
    }
    guard let root = checkout.root, root == code.source.worktree else { return nil }
    let hooks = try checkout.hooksFolder() + "/"
    let changesHooks = try code.repository.changedPaths(from: handed.from, to: code.version.tree).contains { path in
      [hooks, FileSystem.parent(of: hooks.withoutFinalSlash) + "/"].contains {
        $0 != root + "/" && (root + "/" + path).hasPrefix($0)
      }
    }
    return changesHooks ? "It changes your git hooks, which a push from \(root) would run." : nil
  }

  /// Returns why the branch stays, or nil if it has been deleted.
  private func delete(_ record: PushedBranch, at tip: String, of id: UUID) throws -> String? {
    let remote = try remote(of: record, for: id)
    let found = try tasks.detail(.id(id), includingDeleted: true)
    guard let merge = found.task.summary.work.code.merge else { return "Its task is not merged." }
    try remote.update(merge.base)
    return try review.withCode(of: found) { code in
      let isMergedHead = code.task.pullRequest?.state == .merged && tip == record.commit
      guard try isMergedHead || code.repository.isAncestor(tip, of: code.version.commit) else {
        return "It holds commits that were not merged."
      }
      guard try code.search.find(in: code.source.base?.copies.map(\.commit) ?? []).isPresent else {
        return "Its code is in your \(merge.base), but not in the remote's."
      }
      try remote.calling(isPush: true) { try $0.push(nil, to: record.branch, replacing: tip, runsHook: false) }
      return nil
    }
  }

  private func remote(of record: PushedBranch, for id: UUID) throws -> RepositoryRemote {
    let folder =
      try FileSystem.exists(record.checkout)
      ? record.checkout : review.checkout(of: tasks.detail(.id(id), includingDeleted: true).project)
    let repository = try folder.flatMap { try Repository(at: $0) }
    return RepositoryRemote(record.remote, of: try required(repository, "the checkout " + record.checkout))
  }

  private func failed(_ record: PushedBranch, because problem: String) -> PushedBranch {
    var record = record
    record.problem = problem
    record.nextTry = review.store.now().milliseconds + Self.retryPause
    return record
  }

  private func underLock<Value>(_ body: () throws -> Value) throws -> Value {
    try review.store.places.underLock(named: "push", body)
  }
}

extension Places {
  /// Runs `body` while no other process on this machine holds the lock of that name.
  func underLock<Value>(named name: String, _ body: () throws -> Value) throws -> Value {
    try FileSystem.makeDirectory(worktrees)
    let lock = FileLock(on: try File("\(worktrees)/\(name).lock", .update))
    try lock.acquire()
    defer { lock.release() }
    return try body()
  }
}
