import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// Finds a task's code on this machine, and tells what has changed in it. It never changes a worktree or a branch.
package final class ReviewService: Sendable {
  /// What a diff compares the task's code with.
  package enum Scope: Equatable, Sendable {
    /// The point where the task's own work starts.
    case own
    /// The base branch, which includes the commits of other tasks and branches.
    case wholeMerge
    case sinceSendBack
    /// The code that the user last approved for the task's open pull request.
    case sinceApproval
    case since(CodeVersion)
    /// The task's spec, in place of its code.
    case spec, specSinceSendBack

    package var isOfSpec: Bool { self == .spec || self == .specSinceSendBack }
  }

  package struct Changes: Sendable {
    /// It is nil while the spec is shown.
    package let summary: ChangeSummary?
    package var spec: Spec?
    /// The scopes that can be shown, the most useful first.
    package let scopes: [Scope]
    package let scope: Scope
    package let diff: Diff
  }

  let store: Store
  let checks: CheckResults
  let worktrees: TaskWorktrees
  private let settings: SettingsFile

  package init(store: Store) {
    self.store = store
    settings = SettingsFile(of: store)
    worktrees = TaskWorktrees(places: store.places)
    checks = CheckResults(folder: store.places.checks)
  }

  package func checkout(of project: Project) throws(TransitError) -> String? {
    [try settings.load().checkouts[project.id], project.repository].lazy.compactMap(Self.existingFolder).first
  }

  /// The task's worktree, if it is on this machine.
  package func worktree(of task: TaskSummary) -> String? {
    isLocal(task) ? Self.existingFolder(task.worktree) : nil
  }

  /// Returns the task's commits and files, and whether they can be merged. It does not use the network.
  package func summary(of found: DetailedTask) throws -> ChangeSummary {
    try withCode(of: found) { code in try summary(of: code, files: diff(of: code, from: code.version.from).files) }
  }

  /// Returns the task's diff, after fetching its branch if another machine has pushed it.
  /// - Parameter wanted: The scope to show. By default, or if it cannot be shown, it is the first that can.
  package func changes(of found: DetailedTask, in wanted: Scope? = nil, context: Int = Diff.contexts[0]) throws
    -> Changes
  {
    let task = found.task.summary
    let ofSpec = specScopes(of: found.task)
    if let first = ofSpec.first, wanted?.isOfSpec ?? task.showsSpecFirst {
      let scope = wanted.flatMap { ofSpec.contains($0) ? $0 : nil } ?? first
      return try specChanges(
        of: found, in: scope, among: ofSpec + (task.hasCode && task.stepIDs.isEmpty ? [.own] : []), context: context)
    }
    return try withCode(of: found, fetching: true) { code in
      var scopes: [Scope] = [.own]
      if sentBackVersion(of: found.task, in: code) != nil { scopes.insert(.sinceSendBack, at: 0) }
      if let approved = task.work.code.approval?.version, task.openPullRequest != nil,
        !approved.hasSameCode(as: code.version)
      {
        scopes.insert(.sinceApproval, at: isApprovalLatest(in: found.task) || scopes.count == 1 ? 0 : 1)
      }
      if code.hasChangedSinceHandoff, let handed = code.task.work.code.current { scopes.append(.since(handed)) }
      if !code.commits.others.isEmpty { scopes.append(.wholeMerge) }
      if let wanted, !scopes.contains(wanted), case .since = wanted { scopes.append(wanted) }
      var scope = wanted.flatMap { scopes.contains($0) ? $0 : nil } ?? scopes[0]
      let start = try start(of: scope, in: code, found.task)
      if start == nil {
        scopes.removeAll { $0 == scope }
        scope = .own
      }
      let shown = try diff(of: code, from: start ?? code.version.from, withLines: true, context: context)
      try followDrafts(on: code.task) {
        scope == .own ? shown : try diff(of: code, from: code.version.from, withLines: true)
      }
      let files = scope == .own ? shown.files : try diff(of: code, from: code.version.from).files
      try noteShown(code.version, of: code.task, withLines: true)
      return Changes(summary: try summary(of: code, files: files), scopes: scopes + ofSpec, scope: scope, diff: shown)
    }
  }

  /// Returns the task's changes as a patch, with the summary of the same code.
  /// - Parameter onlyNew: Whether to leave out what the user had seen when they sent the work back, or
  ///   approved it for its pull request.
  package func patch(of found: DetailedTask, onlyNew: Bool, withBinaryFiles: Bool) throws
    -> (patch: [UInt8], summary: ChangeSummary)
  {
    try withCode(of: found, fetching: true) { code in
      let scope: Scope = isApprovalLatest(in: found.task) ? .sinceApproval : .sinceSendBack
      let start = try (onlyNew ? start(of: scope, in: code, found.task) : nil) ?? code.version.from
      return (
        try code.repository.patch(from: start, to: code.version.tree, withBinaryFiles: withBinaryFiles),
        try summary(of: code, files: diff(of: code, from: start).files)
      )
    }
  }

  /// Runs `body` on the task's code as it is now.
  /// - Parameter fetching: Whether to fetch the code if it is missing here and the project pushes its work.
  /// - Parameter settings: The settings to use in place of the project's own.
  func withCode<Value>(
    of found: DetailedTask, fetching: Bool = false, settings: ProjectSettings? = nil, _ body: (TaskCode) throws -> Value
  ) throws
    -> Value
  {
    var finder = try finder(for: found.task.summary, in: found.project, agent: Conversation(found.task).latestAgent)
    finder.settings = settings ?? finder.settings
    let source: CodeSource
    do {
      source = try finder.find()
    } catch TransitError.missingCode(.onAnotherMachine(let branch, let machine, let worktree)) {
      guard fetching, try found.task.summary.pullRequest != nil || store.checkedSettings(of: found.project).pushes
      else {
        throw TransitError.missingCode(.onAnotherMachine(branch: branch, machine: machine, worktree: worktree))
      }
      try fetch(found.task.summary.openPullRequest?.branch ?? branch, from: machine, by: finder)
      source = try finder.find()
    }
    return try withCode(at: source, by: finder, body)
  }

  func withCode<Value>(at source: CodeSource, by finder: CodeFinder, _ body: (TaskCode) throws -> Value) throws -> Value
  {
    try FileSystem.withTemporaryDirectory(named: "transit") { scratch in
      let code = try TaskCode(source, by: finder, scratch: scratch)
      guard let oldest = code.commits.oldestDate, oldest < finder.horizon.adding(milliseconds: Timestamp.day / 2) else {
        return try body(code)
      }
      var wider = try self.finder(for: finder.task, in: finder.project, since: oldest)
      wider.settings = finder.settings
      return try body(TaskCode(source, by: wider, scratch: scratch))
    }
  }

  /// - Parameter since: The date of the oldest commit in question, if that is from before the task's start.
  func finder(for task: TaskSummary, in project: Project, agent: Agent? = nil, since: Timestamp? = nil) throws
    -> CodeFinder
  {
    let checkouts = try settings.load().checkouts
    // A task that had ended before a commit was made cannot own it. The day allows for clocks that differ.
    let horizon = (since ?? task.work.code.start?.date ?? task.created).adding(milliseconds: -Timestamp.day)
    let (others, handoffs) = try store.read { snapshot in
      let sharing = Set(
        try snapshot.projects().values.filter { project.sharesRepository(with: $0, checkouts) }.map(\.id))
      var others: [TaskSummary] = []
      try snapshot.forEachTask(includingFinished: true, since: horizon, includingDeleted: true, clue: SearchClue.branch)
      { other in
        guard other.id != task.id, other.branch != nil else { return }
        // A task can have been moved to another project after its work was done.
        if sharing.contains(other.projectID)
          || (!other.isMerged && isInSameRepository(other, as: checkouts[project.id]))
        {
          others.append(other)
        }
      }
      let unfinished = (others.filter { !$0.status.isTerminal || $0.status == .abandoned } + [task]).filter {
        $0.work.code.handed != nil
      }
      let handoffs = try snapshot.resolve(unfinished.map { .id($0.id) }, includingDeleted: true).map { other in
        (other.summary.id, try other.detail().task.changes.compactMap(\.context.code?.handed))
      }
      return (others.sorted(by: TaskSummary.inNumberOrder), handoffs)
    }
    let checkout = try checkout(of: project)
    return CodeFinder(
      task: task, project: project, others: others, horizon: horizon, handoffs: Dictionary(handoffs) { $1 },
      // A mistake in the file becomes one of the review's warnings.
      settings: ((try? store.settings(of: project)) ?? ProjectSettings()).applied(to: task), checkout: checkout,
      made: try worktrees.locate(task.id, checkout: checkout), isLocal: isLocal(task),
      machine: isLocal(task) ? agent?.machine : task.work.code.place?.machine, keptObjects: folder(of: task.id))
  }

  /// Whether a task's worktree is a checkout, or has been added to it.
  private func isInSameRepository(_ task: TaskSummary, as checkout: String?) -> Bool {
    guard let checkout, let worktree = worktree(of: task) else { return false }
    let own = GitFolder.identity(of: checkout)
    return worktree == checkout
      || [own + "/.git/worktrees", own + "/worktrees"].contains(FileSystem.parent(of: GitFolder.identity(of: worktree)))
  }

  /// The folder with the objects that are kept of a task's code.
  func folder(of task: UUID) -> String { store.places.reviews + "/" + task.text }

  func isLocal(_ task: TaskSummary) -> Bool {
    guard let place = task.work.code.place, place.worktree == task.worktree else { return true }
    return place.machineID == store.places.localAgent("").machineID
  }

  private static func existingFolder(_ path: String?) -> String? {
    path.flatMap { $0.hasPrefix("/") && FileSystem.exists($0 + "/") ? $0 : nil }
  }

  private func fetch(_ branch: String, from machine: String, by finder: CodeFinder) throws {
    guard let repository = try finder.repository() else {
      throw TransitError.missingCode(.noCheckout(branch: branch, project: finder.project.name, worktree: nil))
    }
    do {
      guard let name = repository.pushRemote(of: branch) else {
        throw TransitError.cannotMerge(.noRemote(folder: repository.folder))
      }
      guard try RepositoryRemote(name, of: repository).update(branch) != nil else {
        throw TransitError.system("it has not been pushed to \(name)")
      }
      if let base = BaseBranch(among: try Branches(of: repository), finder.settings), let remote = base.remoteName {
        try RepositoryRemote(remote, of: repository).update(base.name)
      }
    } catch {
      throw TransitError.missingCode(
        .cannotFetch(branch: branch, machine: machine, reason: TransitError(error).message))
    }
  }

  private func diff(of code: TaskCode, from start: String, withLines: Bool = false, context: Int = Diff.contexts[0])
    throws -> Diff
  {
    try code.repository.diff(
      from: start, to: code.version.tree, omissions: code.omissions, withLines: withLines, context: context)
  }
}

extension Project {
  /// Whether two projects keep their code in one repository.
  /// - Parameter checkouts: The folder of each project on this machine.
  fileprivate func sharesRepository(with other: Project, _ checkouts: [UUID: String]) -> Bool {
    if other.id == id || (checkouts[id] != nil && checkouts[id] == checkouts[other.id]) { return true }
    return repository != nil && repository.map(RepositoryName.init) == other.repository.map(RepositoryName.init)
  }
}
