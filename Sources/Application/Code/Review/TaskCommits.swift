import GitKit
import TransitDomain

/// A task's own commits, the other commits that a merge would bring in with them, and where its diff starts.
struct TaskCommits {
  private(set) var own: [Commit] = []
  private(set) var others: [OtherCommits] = []
  /// The commit that the task's diff starts from, or the empty tree.
  private(set) var from: String
  private(set) var warnings: [CodeWarning] = []
  /// Whether the base branch has the task's latest commit.
  private(set) var isInBase: Bool = false
  /// Whether a merge must make the task's own changes anew, in place of merging its history. That is so if the work was
  /// built on commits that the base branch has squashed or dropped, or if its own commits were merged and reverted.
  private(set) var takesOnlyOwnChanges: Bool = false
  /// Whether commits that the base branch has dropped are mixed in with the task's own, so that they cannot be left out.
  private(set) var bringsDroppedCommits: Bool = false
  /// When the oldest commit that the base branch lacks was first written.
  private(set) var oldestDate: Timestamp?
  private let source: CodeSource
  private let finder: CodeFinder

  private var repository: Repository { source.repository }
  private var record: CodeRecord { finder.task.work.code }

  init(of source: CodeSource, by finder: CodeFinder) throws {
    self.source = source
    self.finder = finder
    from = source.commit
    guard let base = source.base else {
      try take(after: recordedStart() ?? repository.emptyTree())
      return
    }
    let incoming = source.isOnBase ? [] : try repository.history(of: [source.commit], excluding: [base.commit])
    oldestDate = incoming.map(\.firstDate).min()
    isInBase =
      try incoming.isEmpty
      || base.commits.contains { try $0 != base.commit && repository.isAncestor(source.commit, of: $0) }
    if isInBase {
      try take(after: startOfWorkInBase(base))
      if source.isOnBase, !own.isEmpty { warnings.append(.madeOnBase(base.name)) }
      takesOnlyOwnChanges = try !own.isEmpty && wasReverted(source.commit, after: from, in: base)
      return
    }
    (own, others) = try owners(of: incoming, base: base, among: finder.others).split(incoming)
    if Set(incoming.flatMap(\.parents)).isSubset(of: incoming.map(\.hash)) {
      warnings.append(.noCommonHistory(base: base.name))
      try take(after: recordedStart() ?? repository.emptyTree())
    } else if !own.isEmpty {
      try findStart(among: incoming, base: base)
    }
  }

  private mutating func findStart(among incoming: [Commit], base: BaseBranch) throws {
    // What lay below the work at its last handoff has not become the task's own by losing its branch.
    let below = CommitGraph(incoming).history(of: record.handed?.from)
    let dropped = own.filter { below.contains($0.hash) }
    if dropped.count < own.count { own.removeAll { below.contains($0.hash) } }
    guard let start = try startOfOwnCommits() else {
      if !others.isEmpty || !dropped.isEmpty { warnings.append(.mixedWithOthers) }
      bringsDroppedCommits = !dropped.isEmpty
      from = try repository.mergeBase(source.commit, base.commit) ?? repository.emptyTree()
      return
    }
    from = start
    if !dropped.isEmpty, below.contains(start) {
      warnings.append(.builtOnDroppedCommits(count: incoming.count - own.count, base: base.label))
      others = []
      takesOnlyOwnChanges = true
    } else if let earlier = finder.handoffs[finder.task.id]?.last(where: { $0.commit == start && $0.from != start }),
      others.isEmpty, try wasReverted(start, after: earlier.from, in: base)
    {
      try take(after: earlier.from)
      takesOnlyOwnChanges = true
    } else {
      takesOnlyOwnChanges =
        !others.isEmpty && others.allSatisfy { if case .task(_, _, isMerged: true) = $0.owner { true } else { false } }
    }
  }

  private func wasReverted(_ commit: String, after start: String, in base: BaseBranch) throws -> Bool {
    let version = CodeVersion(commit: commit, tree: commit, from: start, uncommitted: [])
    return try ArrivalSearch(for: version, in: repository).find(in: base.commits) == .reverted
  }

  private mutating func take(after start: String) throws {
    from = start
    own = start == source.commit ? [] : try repository.history(of: [source.commit], excluding: [start])
  }

  /// The commit at which the work was claimed, if the task's commits come after it.
  private func recordedStart() throws -> String? {
    if let recorded = source.recorded { return recorded.from }
    return try record.start?.commit.flatMap { try repository.isAncestor($0, of: source.commit) ? $0 : nil }
  }

  /// Finds the start of work that the base branch already has, which the commits alone no longer tell.
  private func startOfWorkInBase(_ base: BaseBranch) throws -> String {
    if let recorded = source.recorded { return recorded.from }
    if source.isOnBase {
      let lastPushed = try base.remote.flatMap { try repository.mergeBase(source.commit, $0) }
      return try recordedStart() ?? lastPushed ?? source.commit
    }
    if let handed = record.handed, handed.commit == source.commit { return handed.from }
    // The branch's log tells commits that were made on it from those that it only followed.
    guard let branch = source.branch, source.branches.local[branch] != nil else { return source.commit }
    let made = try repository.commits(madeOn: branch)
    let recent = try repository.commits(
      [source.commit], excluding: [record.start?.commit].compactMap { $0 }, firstParents: true, limit: 1000)
    return recent.prefix { made.contains($0.hash) }.last?.parents.first ?? source.commit
  }

  /// Returns the one commit that all of the task's own come after, or nil if others lie between them.
  private func startOfOwnCommits() throws -> String? {
    let hashes = Set(own.map(\.hash))
    let parents = try repository.latest(of: Array(Set(own.flatMap(\.parents)).subtracting(hashes)))
    let isMixed = others.contains { $0.commits.contains { $0.parents.contains(where: hashes.contains) } }
    return parents.count == 1 && !isMixed ? parents[0] : nil
  }

  private func owners(of incoming: [Commit], base: BaseBranch, among tasks: [TaskSummary]) throws -> CommitOwners {
    let branches = source.branches
    let taken = Set(tasks.compactMap(\.branch) + [source.branch, base.name].compactMap { $0 })
    let fetched = branches.remotes.flatMap { remote, all in
      all.filter { !taken.contains($0.key) }.map { (key: remote + "/" + $0.key, value: $0.value) }
    }
    let free =
      branches.local.filter { !taken.contains($0.key) }.sorted { $0.key < $1.key } + fetched.sorted { $0.key < $1.key }
    let copies = base.copies + [base.local].compactMap { $0.map { (name: base.name, commit: $0) } }
    let work = tasks.flatMap { self.work(of: $0, base: base) }
    let tips = Set(
      free.map(\.value) + work.map(\.tip) + copies.map(\.commit) + [record.start?.commit].compactMap { $0 }
    )
    .subtracting([base.commit, source.commit])
    let rest = tips.isEmpty ? [] : try repository.history(of: Array(tips), excluding: [base.commit, source.commit])
    var owners = CommitOwners(of: .init(tip: source.commit, start: record.start), in: CommitGraph(incoming + rest))
    for (name, tip) in copies { owners.addAll(ofBranch: name, tip: tip) }
    for (name, tip) in free { owners.add(branch: name, tip: tip) }
    for (owner, tip, start) in work {
      try owners.add(owner, .init(tip: tip, start: start)) {
        try repository.changeID(of: $0) == repository.changeID(of: $1)
      }
    }
    return owners
  }

  /// Returns the ends of another task's work: what it handed over, and then its branch as it is now.
  private func work(of task: TaskSummary, base: BaseBranch)
    -> [(owner: OtherCommits.Owner, tip: String, start: CodeRecord.Start?)]
  {
    guard let branch = task.branch, branch != base.name else { return [] }
    let code = task.work.code
    func entry(_ tip: String, isApproved: Bool) -> (OtherCommits.Owner, String, CodeRecord.Start?) {
      (.task(label: task.label, isApproved: isApproved, isMerged: isApproved && code.merge != nil), tip, code.start)
    }
    var entries = code.handed.map { [entry($0.commit, isApproved: task.status == .done)] } ?? []
    entries += (finder.handoffs[task.id] ?? []).map(\.commit).filter { $0 != code.handed?.commit }.map {
      entry($0, isApproved: false)
    }
    let isOver = task.status == .done && code.handed != nil && code.mergeState != .unmerged
    let sharesBranch = branch == source.branch
    if let tip = source.branches.local[branch], !isOver, tip != code.start?.commit, !sharesBranch || code.current == nil
    {
      entries.append(entry(tip, isApproved: task.status == .done && code.handed == nil))
    }
    return entries
  }
}
