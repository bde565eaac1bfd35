import GitKit
import JSONKit
import SystemKit
import TransitDomain
import TransitStore

/// Keeps "merged" true. It notices code that reaches its base branch without Transit, for example through a pull request,
/// and merges that are reset away or reverted.
///
/// What it finds goes to `MergeFindings`, and reaches the journal only through `publish`.
///
/// For each project it remembers how the base branch stood. It launches no git until that has moved, and then looks only
/// at the tasks whose files the new commits touch. A repository that cannot be read leaves its tasks as they are, and is
/// looked at again the next time. The tasks' diffs say what is wrong with it.
package struct MergeWatch: Sendable {
  /// How many of the tasks that were merged by other routes are looked at after a reset or a revert, the latest first.
  private static let unknownMergeLimit: Int = 10

  let tasks: TaskService
  let review: ReviewService

  private var store: Store { tasks.store }
  private var folder: String { store.places.reviews + "/watched" }

  /// Looks at every project. Returns whether it has found anything, so that the tasks must be read again.
  @discardableResult
  package func look() throws(TransitError) -> Bool { try look(knowing: waitingTasks()) }

  /// The same, for a caller that has read some tasks. A project that is not watched yet counts only if one of those waits.
  @discardableResult
  package func look(knowing known: [TaskSummary]) throws(TransitError) -> Bool {
    let waiting = Dictionary(grouping: known.filter(\.awaitsMerge), by: \.projectID)
    let watched = ((try? FileSystem.names(in: folder)) ?? []).compactMap(UUID.init(text:))
    let switchedOff = MergeFindings(in: store.places).all.values.compactMap(\.switchedOffFor)
    let due = Set(watched + switchedOff + waiting.keys).filter {
      memory(of: $0)?.isCurrent(for: waiting[$0] ?? [], store.places) != true
    }
    guard !due.isEmpty else { return false }
    return try store.read { try $0.projects() }.values.filter { due.contains($0.id) }.map(look).contains(true)
  }

  @discardableResult
  func look(at project: Project) -> Bool { (try? compare(project)) ?? false }

  /// Records the findings in the journal, as Transit's. A command that only reads never calls this.
  package func publish() throws(TransitError) {
    for finding in MergeFindings(in: store.places).all.values where finding.switchedOffFor == nil {
      do {
        let task = try tasks.summary(.id(finding.task), includingDeleted: true)
        if !task.isDeleted, task.work.code.mergeFacts == finding.after {
          var update = finding.after
          if update.handed == finding.before.handed { update.handed = nil }
          try tasks.record(update, about: finding.after.handed, of: finding.task, by: .transit)
        }
        try MergeFindings.update(in: store) { $0.remove { $0 == finding } }
      } catch {
        throw TransitError(error)
      }
    }
  }

  /// Gets the remote's base branch, so that the next look finds what was merged there. Offline, it finds nothing new.
  func fetchBase(of project: Project) {
    _ = try? withBase(of: project, tasks: []) { repository, base in
      try base.remoteName.map { try RepositoryRemote($0, of: repository).update(base.name) }
    }
  }

  /// Notes that a handoff has just been looked for in the base branch, so that the next look need not do so again.
  func noteAbsent(_ task: TaskSummary, changing paths: [String], from base: BaseMemory) {
    var known = memory(of: task.projectID) ?? base
    guard known.base == base.base, known.commits == base.commits else { return }
    known.entries[task.id] = BaseMemory.Entry(task: task.id, key: BaseMemory.key(of: task), paths: paths)
    // Without the note, the next look takes a little longer.
    _ = try? save(known, of: task.projectID)
  }

  /// Makes a handoff in a project with `merge: off` count at once as code that is not followed.
  func applySetting(of project: Project) {
    // With a mistake in the file the work is followed, since that is the default.
    if (try? store.settings(of: project).merge) == .off { look(at: project) }
  }

  /// Looks whether some merged tasks still are, whatever has happened to their base branches.
  func verify(_ merged: [ListedTask]) -> Bool {
    merged.filter(\.task.isMerged).map { listed in
      let lost = try? withBase(of: listed.project, tasks: [listed.task]) { repository, base in
        try recordIfLost(listed.task, from: base, earlier: memory(of: listed.project.id)?.commits ?? [], in: repository)
      }
      return lost == true
    }.contains(true)
  }

  private func compare(_ project: Project) throws -> Bool {
    let before = MergeFindings(in: store.places)
    let isOff = try store.settings(of: project).merge == .off
    if !isOff, before.all.values.contains(where: { $0.switchedOffFor == project.id }) {
      try MergeFindings.update(in: store) { $0.remove { $0.switchedOffFor == project.id } }
    }
    let waiting = try waitingTasks().filter { $0.projectID == project.id }
    if isOff {
      for task in waiting { try MergeFindings.update(in: store) { $0.add(.untracked, to: task, isSwitchedOff: true) } }
      try FileSystem.remove(file(of: project.id))
    } else {
      try compareBase(of: project, waiting: waiting)
    }
    return MergeFindings(in: store.places) != before
  }

  private func compareBase(of project: Project, waiting: [TaskSummary]) throws {
    let earlier = memory(of: project.id)
    let stamp = earlier.map { BaseMemory.stamp(of: $0.files, store.places) }
    try withBase(of: project, tasks: waiting) { repository, base in
      var memory = BaseMemory(base, in: repository, store.places)
      // The branch may have moved again while it was read.
      if memory.files == earlier?.files, let stamp { memory.stamp = stamp }
      let old = earlier?.base == base.name ? earlier?.commits ?? [] : []
      let hasMoved = old != base.commits
      let touched =
        hasMoved && !old.isEmpty && !waiting.isEmpty ? try repository.pathsChanged(in: base.commits, after: old) : []
      if hasMoved, !old.isEmpty { try recordLosses(in: project, from: base, earlier: old, in: repository) }
      for task in waiting {
        if let entry = earlier?.entries[task.id], !old.isEmpty, entry.key == BaseMemory.key(of: task),
          !hasMoved || (!entry.paths.isEmpty && touched.isDisjoint(with: entry.paths))
        {
          memory.entries[task.id] = entry
          continue
        }
        do {
          let paths = try pathsUnlessArrived(task, in: base)
          memory.entries[task.id] = paths.map {
            BaseMemory.Entry(task: task.id, key: BaseMemory.key(of: task), paths: $0)
          }
        } catch is GitError {
          // Without an entry, the task is looked at again.
        }
      }
      try save(memory, of: project.id)
    }
  }

  private func save(_ memory: BaseMemory, of project: UUID) throws {
    try FileLock.holding(.exclusive, onFolder: folder, whileWaiting: store.whileWaiting) {
      try FileSystem.replace(file(of: project), durably: false) { try $0.write(memory.json.line) }
    }
  }

  /// Records a task as merged if the base has its branch as it is now, or the version that the user approved. Otherwise it
  /// returns the paths that the task changes, which are none if its code is not on this machine.
  private func pathsUnlessArrived(_ task: TaskSummary, in base: BaseBranch) throws -> [String]? {
    do {
      return try review.withCode(of: tasks.detail(.id(task.id), includingDeleted: true)) { code in
        let approved = task.status == .done && code.hasChangedSinceHandoff ? task.work.code.handed : nil
        if try code.isMerged()
          || approved.map({ try ArrivalSearch(for: $0, in: code.repository).find(in: base.commits).isPresent }) == true
        {
          try MergeFindings.update(in: store) { $0.add(.merged(base: base.name, commit: nil), to: task) }
          return nil
        }
        return try [code.version, approved].compactMap { $0 }.flatMap {
          try code.repository.changedPaths(from: $0.from, to: $0.tree)
        }
      }
    } catch TransitError.missingCode {
      return []
    }
  }

  /// Looks at the merged tasks that a reset, a rebase or a revert since the last look may have concerned.
  private func recordLosses(in project: Project, from base: BaseBranch, earlier: [String], in repository: Repository)
    throws
  {
    let dropped = try repository.commits(earlier, excluding: base.commits).map(\.hash)
    let suspects = Set(
      try (dropped + repository.reverts(in: base.commits, after: earlier).map(\.reverted)).map(\.shortHash))
    guard !suspects.isEmpty else { return }
    var merged: [TaskSummary] = []
    try store.read { snapshot in
      try snapshot.forEachTask(includingFinished: true, clue: SearchClue.branch) {
        if $0.isMerged, $0.projectID == project.id { merged.append($0) }
      }
    }
    let named = merged.filter { task in
      [task.work.code.merge?.commit, task.work.code.handed?.commit].contains {
        $0.map { suspects.contains($0.shortHash) } == true
      }
    }
    let others = merged.filter { $0.work.code.merge?.commit == nil && named.position(of: $0.id) == nil }
    for task in named + others.sorted(by: { $0.finished > $1.finished }).prefix(Self.unknownMergeLimit) {
      _ = try recordIfLost(task, from: base, earlier: earlier, in: repository)
    }
  }

  /// Code that this machine has never seen on the base branch is not lost. It was merged elsewhere, and is yet to be pulled.
  private func recordIfLost(_ task: TaskSummary, from base: BaseBranch, earlier: [String], in shared: Repository) throws
    -> Bool
  {
    guard let handed = task.work.code.handed, let merge = task.work.code.merge, merge.base == base.name else {
      return false
    }
    let isLost = try FileSystem.withTemporaryDirectory(named: "transit") { scratch in
      var repository = shared
      try repository.keepObjects(in: scratch, reading: [review.folder(of: task.id)].filter(FileSystem.exists))
      let search = ArrivalSearch(for: handed, mergedAs: merge.commit, in: repository)
      let finding = try search.find(in: base.commits)
      guard finding == .absent else { return finding == .reverted }
      let tips = try earlier + (base.local == nil ? [] : repository.earlierTips(of: base.name))
      let arrival = merge.commit ?? handed.commit
      return try (repository.has(arrival) && repository.commits([arrival], excluding: tips, limit: 1).isEmpty)
        || search.find(in: earlier.filter(repository.has)).isPresent
    }
    guard isLost else { return false }
    // Git prunes commits that no branch has, so they are kept from now on.
    let version = try? review.withCode(of: tasks.detail(.id(task.id), includingDeleted: true)) { code in
      try code.keep(in: review.folder(of: task.id))
      return code.version
    }
    let kept = version.flatMap { $0.hasSameCode(as: handed) ? nil : $0 }
    try MergeFindings.update(in: store) { $0.add(.unmerged, handed: kept, to: task) }
    return true
  }

  /// Returns nil if this machine has no checkout of the project, or that has no base branch.
  private func withBase<Value>(
    of project: Project, tasks: [TaskSummary], _ body: (Repository, BaseBranch) throws -> Value
  )
    throws -> Value?
  {
    guard let folder = try review.checkout(of: project) ?? tasks.lazy.compactMap(review.worktree).first,
      let repository = try Repository(at: folder),
      let base = try BaseBranch(among: Branches(of: repository), store.settings(of: project))
    else { return nil }
    return try body(repository, base)
  }

  private func waitingTasks() throws(TransitError) -> [TaskSummary] {
    try store.read { snapshot in
      var waiting: [TaskSummary] = []
      try snapshot.forEachTask(includingFinished: false) { if $0.awaitsMerge { waiting.append($0) } }
      return waiting
    }
  }

  /// The file is only a cache, so one that cannot be read counts as missing.
  private func memory(of project: UUID) -> BaseMemory? {
    (try? FileSystem.contents(of: file(of: project)).map { try JSON(parsing: $0) }).flatMap(BaseMemory.init(json:))
  }

  private func file(of project: UUID) -> String { folder + "/" + project.text }
}

extension TaskService {
  package var mergeWatch: MergeWatch { MergeWatch(tasks: self, review: recorder.review) }
}
