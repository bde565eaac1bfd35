import SystemKit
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
  private let source: CodeSource
  private let record: CodeRecord
  private let handoffs: [UUID: [String]]

  private var repository: Repository { source.repository }

  /// - Parameters:
  ///   - tasks: The other tasks that name a branch.
  ///   - handoffs: The commits that those tasks have handed over and the user has not approved.
  init(of source: CodeSource, record: CodeRecord, among tasks: [TaskSummary], handoffs: [UUID: [String]]) throws {
    self.handoffs = handoffs
    self.source = source
    self.record = record
    from = source.commit
    guard let base = source.base else {
      try take(after: recordedStart() ?? repository.emptyTree())
      return
    }
    let incoming = source.isOnBase ? [] : try repository.commits([source.commit], excluding: [base.commit])
    let inRemote = try base.remote.map { try $0 != base.commit && repository.isAncestor(source.commit, of: $0) }
    guard !incoming.isEmpty, inRemote != true else {
      isInBase = true
      try take(after: startOfWorkInBase(base))
      if source.isOnBase, !own.isEmpty { warnings.append(.madeOnBase(base.name)) }
      return
    }
    (own, others) = try owners(of: incoming, base: base, among: tasks).split(incoming)
    if Set(incoming.flatMap(\.parents)).isSubset(of: incoming.map(\.hash)) {
      warnings.append(.noCommonHistory(base: base.name))
      try take(after: recordedStart() ?? repository.emptyTree())
    } else if !own.isEmpty {
      from = try startOfOwnCommits(base: base)
    }
  }

  /// Whether the other commits all belong to tasks that were merged by squashing, so that their changes are on the base
  /// branch although the commits are not.
  var buildsOnMergedWork: Bool {
    let areMerged = others.allSatisfy { if case .task(_, _, isMerged: true) = $0.owner { true } else { false } }
    return !others.isEmpty && areMerged && !warnings.contains(.mixedWithOthers)
  }

  private mutating func take(after start: String) throws {
    from = start
    own = start == source.commit ? [] : try repository.commits([source.commit], excluding: [start])
  }

  /// The commit at which the work was claimed, if the task's commits come after it.
  private func recordedStart() throws -> String? {
    if let recorded = source.recorded { return recorded.from }
    return try record.start?.commit.flatMap { try repository.isAncestor($0, of: source.commit) ? $0 : nil }
  }

  /// Finds the start of work that the base branch already has, which the commits alone no longer tell.
  private func startOfWorkInBase(_ base: Branches.Base) throws -> String {
    if let recorded = source.recorded { return recorded.from }
    if source.isOnBase {
      let lastPushed = try base.remote.flatMap { try mergeBase(of: [$0]) }
      return try recordedStart() ?? lastPushed ?? source.commit
    }
    if let handed = record.handed, handed.commit == source.commit { return handed.from }
    // The branch's log tells commits that were made on it from those that it only followed.
    guard let branch = source.branch, source.branches.local[branch] != nil else { return source.commit }
    let log = try repository.attempt([
      "log", "-g", "--no-show-signature", "--format=%H%x09%gs", "refs/heads/" + branch, "--",
    ]).text
    let made = Set(log.lines.filter { $0.contains("\tcommit") }.map { String($0.prefix { $0 != "\t" }) })
    let recent = try repository.commits(
      [source.commit], excluding: [record.start?.commit].compactMap { $0 }, options: ["--first-parent", "-1000"])
    return recent.prefix { made.contains($0.hash) }.last?.parents.first ?? source.commit
  }

  private mutating func startOfOwnCommits(base: Branches.Base) throws -> String {
    let hashes = Set(own.map(\.hash))
    var parents = Array(Set(own.flatMap(\.parents)).subtracting(hashes))
    if parents.count > 1 { parents = try repository.text(["merge-base", "--independent"] + parents).lines }
    let isMixed = others.contains { $0.commits.contains { $0.parents.contains(where: hashes.contains) } }
    if parents.count == 1, !isMixed { return parents[0] }
    if !others.isEmpty { warnings.append(.mixedWithOthers) }
    return try mergeBase(of: [base.commit]) ?? repository.emptyTree()
  }

  func mergeBase(of commits: [String]) throws -> String? {
    try repository.attempt(["merge-base", source.commit] + commits).text.trimmed.unlessBlank
  }

  private func owners(of incoming: [Commit], base: Branches.Base, among tasks: [TaskSummary]) throws -> CommitOwners {
    let branches = source.branches
    let taken = Set(tasks.compactMap(\.branch) + [source.branch, base.name].compactMap { $0 })
    let remoteName = branches.remoteName ?? "origin"
    let free =
      branches.local.filter { !taken.contains($0.key) }.sorted { $0.key < $1.key }
      + branches.remote.filter { !taken.contains($0.key) }.map { (key: remoteName + "/" + $0.key, value: $0.value) }
      .sorted { $0.key < $1.key }
    let work = tasks.flatMap { self.work(of: $0, base: base) }
    let tips = Set(free.map(\.value) + work.map(\.tip) + base.commits + [record.start?.commit].compactMap { $0 })
      .subtracting([base.commit, source.commit])
    let rest = tips.isEmpty ? [] : try repository.commits(Array(tips), excluding: [base.commit, source.commit])
    var owners = CommitOwners(of: .init(tip: source.commit, start: record.start), in: CommitGraph(incoming + rest))
    if let remote = base.remote { owners.addAll(ofBranch: remoteName + "/" + base.name, tip: remote) }
    for (name, tip) in free { owners.add(branch: name, tip: tip) }
    for (owner, tip, start) in work {
      try owners.add(owner, .init(tip: tip, start: start)) { try changeID(of: $0) == changeID(of: $1) }
    }
    return owners
  }

  /// Returns the ends of another task's work: what it handed over, and then its branch as it is now.
  private func work(of task: TaskSummary, base: Branches.Base)
    -> [(owner: OtherCommits.Owner, tip: String, start: CodeRecord.Start?)]
  {
    guard let branch = task.branch, branch != base.name else { return [] }
    let code = task.work.code
    func entry(_ tip: String, isApproved: Bool) -> (OtherCommits.Owner, String, CodeRecord.Start?) {
      (.task(label: task.label, isApproved: isApproved, isMerged: isApproved && code.merge != nil), tip, code.start)
    }
    var entries = code.handed.map { [entry($0.commit, isApproved: task.status == .done)] } ?? []
    entries += (handoffs[task.id] ?? []).filter { $0 != code.handed?.commit }.map { entry($0, isApproved: false) }
    let isOver = task.status == .done && code.handed != nil && code.mergeState != .unmerged
    let sharesBranch = branch == source.branch
    if let tip = source.branches.local[branch], !isOver, tip != code.start?.commit, !sharesBranch || code.current == nil
    {
      entries.append(entry(tip, isApproved: task.status == .done && code.handed == nil))
    }
    return entries
  }

  /// Returns a text that is the same for two commits if they make the same change.
  private func changeID(of commit: String) throws -> String {
    let patch = try repository.run(["diff-tree", "-p", "--no-ext-diff", "--no-textconv", commit])
    return String(
      String(decoding: try repository.run(["patch-id", "--stable"], input: patch), as: UTF8.self).prefix { $0 != " " })
  }
}
