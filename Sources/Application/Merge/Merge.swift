import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// One run of `MergeService.merge`.
struct Merge {
  /// How often the merge starts again because someone else has moved the base branch.
  private static let attemptLimit: Int = 3

  let code: TaskCode
  let record: TaskRecord
  let settings: ProjectSettings
  let caller: Caller
  let service: MergeService

  private var task: TaskSummary { code.task }
  private var tasks: TaskService { service.tasks }
  private var commits: MergeCommits { MergeCommits(code: code) }
  private var check: Check { Check(code: code, settings: settings, review: service.review) }

  func run(seen: SeenCode, onStep: (MergeService.Step) -> Void) throws -> MergeOutcome {
    guard let baseName = code.source.base?.name else { throw refusal(.noBase(configured: settings.base)) }
    if let branch = code.source.branch { try code.repository.checkNoRebase(of: branch) }
    if code.source.worktree != nil { try code.repository.checkIsIdle() }
    try checkIs(seen)
    let made = try service.worktrees.recorded(for: task.id)
    let isMerged = try code.isMerged()
    if !isMerged { try checkOnlyReviewedWorkComesAlong(ownWorktree: made) }
    guard try isMerged || code.hasChanges() else {
      throw refusal(
        task.isUnmerged ? .workIsGone(task: task.fullLabel) : .nothingToMerge(task: task.fullLabel, task.status))
    }
    let commitsFiles = !code.version.uncommitted.isEmpty && made != nil && made?.path == code.source.worktree
    let work = commitsFiles ? try commits.commitUncommittedFiles() : code.version.commit
    if case .command(let script) = settings.merge, !isMerged {
      return try runCommand(script, on: work, base: baseName, onStep: onStep)
    }
    var outcome = try moveBase(baseName, toInclude: work, onStep: onStep)
    if let made { outcome.worktree = (made.path, try cleanUp(made)) }
    if outcome.worktree?.isRemoved != false { try AgentFiles(in: tasks.store.places).closeWindows(of: task.id) }
    return outcome
  }

  private func refusal(_ problem: MergeProblem) -> TransitError { .cannotMerge(problem) }

  private func checkIs(_ seen: SeenCode) throws {
    let changed = refusal(.codeChanged(task: task.handle, now: code.version))
    switch seen {
    case .handoff: if code.hasChangedSinceHandoff { throw changed }
    case .version(let version): if !version.hasSameCode(as: code.version) { throw changed }
    case .commit(let start):
      guard start.count >= 4, code.version.commit.hasPrefix(start.lowercased()) else {
        throw refusal(.wrongCommit(task: task.fullLabel, given: start, latest: code.version.commit))
      }
    }
  }

  private func checkOnlyReviewedWorkComesAlong(ownWorktree: TaskWorktree?) throws {
    let unapproved = code.commits.others.compactMap { group -> String? in
      if case .task(let label, isApproved: false, _) = group.owner { label } else { nil }
    }
    guard unapproved.isEmpty else { throw refusal(.unapprovedWork(task: task.fullLabel, others: unapproved)) }
    if code.lacksUncommittedFiles, let handed = task.work.code.handed {
      let machine = task.work.code.place?.machine ?? "another machine"
      throw refusal(.uncommitted(task: task.fullLabel, paths: handed.uncommitted, place: "its worktree on " + machine))
    }
    // In its own worktree, Transit commits the files that the review has shown, but not those that it only named.
    let isOwn = ownWorktree != nil && ownWorktree?.path == code.source.worktree
    let paths = try commits.uncommittedPaths().filter { !isOwn || !code.version.uncommitted.contains($0) }
    guard paths.isEmpty else {
      throw refusal(.uncommitted(task: task.fullLabel, paths: paths, place: code.source.worktree ?? "its last handoff"))
    }
  }

  private func moveBase(_ name: String, toInclude work: String, onStep: (MergeService.Step) -> Void) throws
    -> MergeOutcome
  {
    // Another project or data folder may merge here too. If two fast-forwards cross, the loser's files stay staged.
    let lock = try MergeService.waitForTurn(on: File(code.repository.sharedFolder), onStep: onStep)
    defer { lock.release() }
    for _ in 1...Self.attemptLimit {
      let base = try BaseBranch(name, in: code.repository, pushes: settings.pushes)
      let commit = try mergeCommit(of: work, onto: base, onStep: onStep)
      let destination = commit ?? base.target
      try base.checkCanMove(to: destination, reading: code.repository)
      let now = try tasks.summary(.id(task.id))
      guard now.status == .done || now.asksTheSame(as: task) else {
        throw TransitError.conflict(.changedSinceShown(now: now.status), task: task.fullLabel)
      }
      guard try base.move(to: destination) else { continue }
      let kind = commit.map(MergeOutcome.Kind.merged) ?? .wasAlreadyMerged
      let state = CodeRecord.MergeState.merged(base: name, commit: commit ?? task.work.code.merge?.commit)
      return MergeOutcome(task: try finish(as: state), base: name, kind: kind, wasPushed: settings.pushes)
    }
    throw refusal(.baseKeepsMoving(name))
  }

  /// Makes and checks the commit that the base branch moves to. Returns nil if the branch has the work already.
  private func mergeCommit(of work: String, onto base: BaseBranch, onStep: (MergeService.Step) -> Void) throws
    -> String?
  {
    if try code.isMerged() || code.repository.hasArrived(code.version, in: base.target) { return nil }
    let trial = try code.merge(work, into: base.target)
    guard trial.conflicts.isEmpty else { throw try sendBack(conflicts: trial.conflicts, base: base.name) }
    try base.checkCanMove(to: trial.tree, reading: code.repository)
    try checkPasses(
      try code.repository.scratchCommit(of: trial.tree, parent: base.target), base: base.name, onStep: onStep)
    return try commits.commitMerge(trial.tree, of: work, onto: base.target, squashing: settings.merge == .squash)
  }

  private func checkPasses(_ commit: String, base: String, onStep: (MergeService.Step) -> Void) throws {
    guard let result = try check.run(on: commit, didStart: { onStep(.checking) }), !result.hasPassed else { return }
    throw refusal(.checkFailed(task: task.fullLabel, base: base, output: result.output))
  }

  /// Gives a task that conflicts back to its agent, if it ever had one, and returns the error to report.
  private func sendBack(conflicts: [String], base: String) throws -> TransitError {
    guard Conversation(record).latestAgent != nil else {
      return refusal(.conflicts(task: task.fullLabel, base: base, paths: conflicts, sentTo: nil))
    }
    let seen = try tasks.reopenForReview(task, by: caller)
    let files = conflicts.map { "- `\($0)`" }.joined(separator: "\n")
    let note =
      "This work conflicts with \(base) in these files:\n\n\(files)\n\nRebase it onto \(base), and hand it over again."
    let outcomes = try tasks.respond(
      .sendBack, to: .named([.id(task.id)]), text: note, seen: [seen], code: CodeRecord(sentBack: code.version),
      by: caller)
    let recipient: MergeProblem.Recipient = outcomes[0].after.summary.work.needsNewAgent ? .queue : .agent
    return refusal(.conflicts(task: task.fullLabel, base: base, paths: conflicts, sentTo: recipient))
  }

  private func runCommand(_ script: String, on work: String, base: String, onStep: (MergeService.Step) -> Void) throws
    -> MergeOutcome
  {
    try checkPasses(work, base: base, onStep: onStep)
    try adopt(work)
    var variables = try service.review.variables(for: task, in: code.project)
    variables["TRANSIT_BASE"] = base
    variables["TRANSIT_COMMIT"] = work
    let (status, output) = try UserCommand(script: script, variables: variables, folder: code.repository.folder)
      .run(timeLimit: settings.timeLimit)
    guard status == 0 else { throw refusal(.commandFailed(status: status, output: output)) }
    return MergeOutcome(task: try finish(as: .unmerged), base: base, kind: .ranCommand(output: output))
  }

  /// Records what has become of the code, and approves the task unless it is done.
  private func finish(as state: CodeRecord.MergeState) throws -> TaskSummary {
    var update = CodeRecord(mergeState: state)
    if code.source.recorded == nil, task.work.code.current != code.version {
      try code.keep(in: service.review.folder(of: task.id))
      update.handed = code.version
      update.place =
        task.work.code.place ?? tasks.store.places.place(branch: task.branch, worktree: task.metadata["git.worktree"])
    }
    // The two are separate changes, because sync can overrule an approval but not a merge.
    if try tasks.summary(.id(task.id)).status == .readyForReview {
      try service.review.withDrafts(on: task, addedTo: nil) { note in
        try tasks.respond(.approve, to: .named([.id(task.id)]), text: note, seen: [task], by: caller)
      }
    }
    try tasks.record(update, about: nil, of: task.id, by: caller)
    return try tasks.summary(.id(task.id))
  }

  /// Puts the commit of the uncommitted files on the task's branch. The files in the worktree stay as they are.
  private func adopt(_ work: String) throws {
    guard work != code.version.commit, let branch = code.source.branch else { return }
    try commits.adopt(work, on: branch)
  }

  private func cleanUp(_ made: TaskWorktree) throws -> Bool {
    let others = try service.review.finder(for: task, in: code.project).others
    guard !others.contains(where: { $0.branch == made.branch && !$0.status.isTerminal }) else { return false }
    return try service.worktrees.remove(made, of: task.id, merged: code.version)
  }
}
