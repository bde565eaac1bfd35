import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// One attempt of `MergeService.merge`.
final class Merge {
  private let code: TaskCode
  private let record: TaskRecord
  private let route: MergeRoute
  private let base: BaseBranch
  private let rules: MergeGuard

  private var task: TaskSummary { code.task }
  private var tasks: TaskService { route.tasks }
  private var inbox: InboxService { InboxService(tasks: tasks, review: route.review) }
  private var settings: ProjectSettings { route.settings }

  init(_ code: TaskCode, of record: TaskRecord, by route: MergeRoute) throws {
    self.code = code
    self.record = record
    self.route = route
    base = try route.base(of: code)
    rules = MergeGuard(code: code, base: base, settings: route.settings)
  }

  /// Returns nil if someone else has moved the base branch meanwhile.
  func run(seen: Seen.Code) throws -> MergeOutcome? {
    if let branch = code.source.branch { try code.repository.checkNoRebase(of: branch) }
    if code.source.worktree != nil { try code.repository.checkIsIdle() }
    if try code.isMerged() { return try finishWithoutCommit() }
    try rules.checkIs(seen, last: route.review.lastShown(of: task.id))
    try rules.checkOnlyReviewedWorkComesAlong()
    guard try code.hasChanges() else {
      throw TransitError.cannotMerge(
        task.isUnmerged ? .workIsGone(task: task.fullLabel) : .nothingToMerge(task: task.fullLabel, task.status))
    }
    if case .command(let script) = settings.merge { return try runCommand(script) }
    if settings.merge == .pullRequest { return try openPullRequest() }
    try route.checkCanMove(base)
    let isOneCommit = settings.merge == .squash || code.commits.takesOnlyOwnChanges
    let work = try commitOfAllFiles(staysInHistory: !isOneCommit)
    guard let commit = try merge(work, isOneCommit: isOneCommit) else { return try finishWithoutCommit() }
    try checkIsStillWanted()
    guard let publication = try moveBase(to: commit) else { return nil }
    var outcome = try finish(.merged(commit: commit), as: .merged(base: base.name, commit: commit), work: work)
    outcome.publication = publication
    outcome.committed = code.version.uncommitted
    return outcome
  }

  private func checkIsStillWanted() throws {
    let now = try tasks.summary(.id(task.id))
    guard now.status == .done || now.request == task.request else {
      throw TransitError.conflict(.changedSinceShown(now: now.status), task: task.fullLabel)
    }
  }

  private func moveBase(to commit: String) throws -> MergeOutcome.Publication? {
    do { return try route.move(base, to: commit) } catch TransitError.cannotMerge(.remoteFailed(_, true, let reason, _))
      where ["GH006", "GH013"].contains(where: reason.contains)
    {
      throw TransitError.cannotMerge(.protectedBase(task: task.typedID, base: base.name, reason: reason))
    }
  }

  /// Returns the task's latest commit, or a commit of its uncommitted files on top of that. The worktree stays as it is.
  /// - Parameter staysInHistory: Whether the commit needs the user's name, signature and hooks.
  private func commitOfAllFiles(staysInHistory: Bool) throws -> String {
    let version = code.version
    try code.copy(version.commit, to: route.checkout)
    guard !version.uncommitted.isEmpty else { return version.commit }
    let tree = try RepositoryWriter(code.repository).tree(
      of: version.commit, withWorkingFilesIn: version.tree, knownTo: code.repository)
    // A filter may store a file in another form. Any other difference means that the files were changed just now.
    if tree != version.tree,
      try WorkingFiles.read(from: code.repository, leavingOut: code.ownWorktree?.prepared).tree != version.tree
    {
      throw TransitError.cannotMerge(.codeChanged(task: task.typedID, now: version))
    }
    guard staysInHistory else { return try code.scratchCommit(of: tree, after: version.commit, in: route.checkout) }
    return try route.review.withTemporaryWorktree(of: route.checkout, at: version.commit) { worktree in
      try worktree.stage(tree, withFiles: true)
      return try route.commit(
        in: worktree, code, message: route.message(inPlaceOf: task.commitTitle), isMerge: false, checking: nil)
    }
  }

  /// Makes and checks the commit that the base branch moves to. Returns nil if that would change nothing.
  private func merge(_ work: String, isOneCommit: Bool) throws -> String? {
    let target = try rules.target()
    let message = route.message(inPlaceOf: isOneCommit ? try code.squashMessage() : "Merge " + task.commitTitle)
    return try route.review.withTemporaryWorktree(of: route.checkout, at: target) { worktree in
      let conflicts =
        code.commits.takesOnlyOwnChanges
        ? try worktree.pick(code.scratchCommit(of: work, after: code.version.from, in: route.checkout))
        : try worktree.merge(work, into: base.name, squashing: isOneCommit, message: message)
      guard conflicts.isEmpty else { throw try sendBack(conflicts: conflicts) }
      if isOneCommit, try worktree.stagedTree() == route.checkout.tree(of: target) { return nil }
      try rules.checkSubmodulesArePushed(in: worktree, onto: target, checkout: route.checkout)
      let subject = "\(task.fullLabel) merged into \(base.name)"
      return try route.commit(in: worktree, code, message: message, isMerge: !isOneCommit, checking: subject)
    }
  }

  private func sendBack(conflicts: [String]) throws -> TransitError {
    let recipient = try sendBack(with: code.note(aboutConflictsIn: conflicts, with: base))
    return .cannotMerge(.conflicts(task: task.fullLabel, base: base.label, paths: conflicts, sentTo: recipient))
  }

  /// Gives the task back to its agent, if it ever had one, and returns where it has gone.
  private func sendBack(with note: String) throws -> MergeProblem.Recipient? {
    guard Conversation(record).latestAgent != nil else { return nil }
    let seen = try tasks.reopenForReview(task, by: route.actor)
    let outcome = try inbox.give(.sendBack, on: seen, code: code.version, note: note, by: route.actor)
    return outcome.after.summary.work.needsNewAgent ? .queue : .agent
  }

  /// Puts all of the task's files on its branch and checks them, for a merge that happens elsewhere. Returns the commit.
  private func readyBranch() throws -> String {
    let work = try commitOfAllFiles(staysInHistory: true)
    if try !route.checkout.changedSubmodules(from: code.version.from, to: work).isEmpty {
      try route.review.withTemporaryWorktree(of: route.checkout, at: work) {
        try rules.checkSubmodulesArePushed(in: $0, onto: code.version.from, checkout: route.checkout)
      }
    }
    try route.expectPass(route.check(of: code).run(on: work) { route.onStep(.checking) }, of: task.fullLabel)
    if work != code.version.commit, let branch = code.source.branch {
      try RepositoryWriter(code.repository).adopt(work, on: branch, after: code.version.commit)
    }
    return work
  }

  private func openPullRequest() throws -> MergeOutcome {
    guard !code.commits.takesOnlyOwnChanges else {
      let note =
        "This work is built on commits that \(base.label) has squashed or dropped. " + code.adviceToRebase(onto: base)
      throw TransitError.cannotMerge(
        .needsRebase(task: task.fullLabel, base: base.label, sentTo: try sendBack(with: note)))
    }
    if case .conflicts(let paths) = try route.review.mergeability(of: code) { throw try sendBack(conflicts: paths) }
    let opening = try PullRequestOpening(code: code, base: base, route: route)
    let work = try readyBranch()
    try checkIsStillWanted()
    var outcome = try opening.publish(work)
    outcome.committed = code.version.uncommitted
    return outcome
  }

  private func runCommand(_ script: String) throws -> MergeOutcome {
    let work = try readyBranch()
    var variables = try route.review.variables(for: task, in: code.project)
    variables["TRANSIT_BASE"] = base.name
    variables["TRANSIT_COMMIT"] = work
    let (status, output) = try UserCommand(
      stoppingAtFailure: script, variables: variables, folder: code.repository.folder
    )
    .run(timeLimit: settings.timeLimit)
    guard status == 0 else { throw TransitError.cannotMerge(.commandFailed(status: status, output: output)) }
    if let address = output.lastAddress {
      try tasks.record(CodeRecord(), about: nil, of: task.id, metadata: ["git.pr": address], by: route.actor)
    }
    var outcome = try finish(.ranCommand(output: output), as: .unmerged, work: work)
    outcome.committed = code.version.uncommitted
    return outcome
  }

  /// Takes the steps that are left when the base branch has the code already.
  private func finishWithoutCommit() throws -> MergeOutcome {
    var publication = MergeOutcome.Publication.none
    if settings.pushes, let name = base.remoteName, let remote = base.remote,
      try code.search.find(in: [remote]).isPresent
    {
      publication = route.catchUp(base, to: remote, on: name)
    } else if let local = base.local {
      publication = try route.lead(of: local, over: base)
    }
    let state = CodeRecord.MergeState.merged(base: base.name, commit: task.work.code.merge?.commit)
    var outcome = try finish(.wasAlreadyMerged, as: state, work: nil)
    outcome.publication = publication
    return outcome
  }

  /// Records what has become of the code, approves the task unless it is done, and cleans up.
  /// - Parameter work: The commit that holds all of the task's files, if there is one.
  private func finish(_ kind: MergeOutcome.Kind, as state: CodeRecord.MergeState, work: String?) throws -> MergeOutcome
  {
    var update = CodeRecord(mergeState: state)
    let version = try work.map {
      CodeVersion(commit: $0, tree: try route.checkout.tree(of: $0), from: code.version.from, uncommitted: [])
    }
    if code.source.recorded == nil, task.work.code.current != version ?? code.version {
      if state == .unmerged || work == nil { try code.keep(in: route.review.folder(of: task.id)) }
      update.handed = version ?? code.version
      update.place =
        task.work.code.place ?? tasks.store.places.place(branch: task.branch, worktree: task.worktree)
    }
    // No other process may clean up in between, or the user would not be told what was done.
    let cleanUp = try route.service.cleanUp.cleaningUp(after: task.id) {
      // The two are separate changes, because sync can overrule an approval but not a merge.
      if try tasks.summary(.id(task.id), includingDeleted: true).request == task.request, task.status == .readyForReview
      {
        try inbox.give(.approve, on: task, code: code.version, by: route.actor)
      }
      try tasks.record(update, about: nil, of: task.id, by: route.actor)
    }
    return MergeOutcome(
      task: try tasks.summary(.id(task.id), includingDeleted: true), base: base.name, kind: kind, cleanUp: cleanUp)
  }
}

extension String {
  /// The last web address in a command's output, other than a git remote's or one with a password.
  fileprivate var lastAddress: String? {
    split(whereSeparator: { $0.isWhitespace || "\"'<>()\u{1B}".contains($0) }).last { word in
      ["https://", "http://"].contains(where: word.hasPrefix) && !word.hasSuffix(".git") && !word.contains("@")
        && word.count <= 500
    }.map { String($0.dropLast(".,".contains($0.suffix(1)) ? 1 : 0)) }
  }
}

extension TaskSummary {
  /// The first line of a commit that holds the task's work.
  var commitTitle: String { "\(typedID): \(name)" }
}

extension TaskCode {
  /// Returns what an agent is told when its work conflicts.
  func note(aboutConflictsIn paths: [String], with base: BaseBranch) -> String {
    let files = paths.map { "- `\($0)`" }.joined(separator: "\n")
    return "This work conflicts with \(base.label) in these files:\n\n\(files)\n\n" + adviceToRebase(onto: base)
  }

  func adviceToRebase(onto base: BaseBranch) -> String {
    // A plain rebase would drop commits that were reverted, and bring back those that the base branch has dropped.
    let how = commits.takesOnlyOwnChanges ? " with `git rebase --onto \(base.commit) \(version.from)`" : ""
    return "Rebase it onto \(base.label)\(how), and hand it over again."
  }

  /// Returns the message of one commit that stands for all of the task's own: their messages, and then their trailers.
  func squashMessage() throws -> String {
    let messages = try repository.messages(of: version.commit, after: [version.from])
    let entries = messages.map(\.listEntry)
    let trailers = messages.flatMap(\.trailers).withoutRepeats.joined(separator: "\n")
    return ([task.commitTitle] + entries + [trailers]).joined(separator: "\n\n").trimmed
  }
}
