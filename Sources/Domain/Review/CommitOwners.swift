/// Commits that a merge of a task would bring in, although they are not that task's work.
package struct OtherCommits: Equatable, Sendable {
  package enum Owner: Equatable, Sendable {
    case task(label: String, isApproved: Bool, isMerged: Bool)
    case branch(String)
  }

  package let owner: Owner
  /// The commits, newest first.
  package var commits: [Commit]
}

/// Decides which of the commits on a task's branch are the task's own.
///
/// Git does not record that, so it goes by where each task started and by which other branches hold a commit. When in
/// doubt a commit is the task's own, because then the review shows it.
package struct CommitOwners {
  /// The commits of one task: where they end, and where and when the work on them started.
  package struct Branch {
    let tip: String
    let start: CodeRecord.Start?

    package init(tip: String, start: CodeRecord.Start?) {
      self.tip = tip
      self.start = start
    }
  }

  private let graph: CommitGraph
  private let own: Branch
  private let ownHistory: Set<String>
  private let beforeOwnStart: Set<String>
  private var owners: [String: OtherCommits.Owner] = [:]

  package init(of own: Branch, in graph: CommitGraph) {
    self.graph = graph
    self.own = own
    ownHistory = graph.history(of: own.tip)
    beforeOwnStart = graph.history(of: own.start?.commit)
  }

  /// Gives a branch all the commits that it holds. Use it for the other copies of the base branch.
  package mutating func addAll(ofBranch name: String, tip: String) {
    give(graph.history(of: tip), to: .branch(name))
  }

  /// Gives a branch that is no task's the commits that it had before this task started.
  package mutating func add(branch name: String, tip: String) {
    let shared = graph.history(of: tip).intersection(ownHistory)
    guard let start = own.start else {
      if tip != own.tip, ownHistory.contains(tip) { give(shared, to: .branch(name)) }
      return
    }
    let earlier = shared.filter { hash in
      beforeOwnStart.contains(hash) || graph[hash]?.commitTime ?? .max < start.date.milliseconds / 1000
    }
    give(earlier, to: .branch(name))
  }

  /// Gives another task the commits that it made, and copies of them that a rebase or a cherry-pick has left here.
  /// - Parameter makeSameChange: Says whether two commits make the same change.
  package mutating func add(
    _ owner: OtherCommits.Owner, _ other: Branch, makeSameChange: (String, String) throws -> Bool
  ) rethrows {
    let history = graph.history(of: other.tip)
    let beforeOtherStart = graph.history(of: other.start?.commit)
    func isOthers(_ hash: String) -> Bool {
      guard beforeOwnStart.contains(hash) == beforeOtherStart.contains(hash) else {
        return beforeOwnStart.contains(hash)
      }
      // If one task started on top of the other's work, what came after that start is the later task's.
      if !beforeOwnStart.contains(hash), beforeOwnStart != beforeOtherStart {
        if beforeOtherStart.isStrictSuperset(of: beforeOwnStart), beforeOtherStart.isSubset(of: ownHistory) {
          return true
        }
        if beforeOwnStart.isStrictSuperset(of: beforeOtherStart), beforeOwnStart.isSubset(of: history) { return false }
      }
      if other.tip != own.tip, ownHistory.contains(other.tip) { return true }
      if other.tip != own.tip, history.contains(own.tip) { return false }
      guard let theirs = other.start?.date, let ours = own.start?.date else { return false }
      return theirs < ours
    }
    give(history.intersection(ownHistory).filter(isOthers), to: owner)
    let originals = Dictionary(grouping: history.subtracting(ownHistory).compactMap { graph[$0] }, by: \.authorTime)
    for copy in ownHistory.subtracting(history).subtracting(beforeOtherStart).compactMap({ graph[$0] }) {
      let candidates = (originals[copy.authorTime] ?? []).filter {
        $0.subject == copy.subject && isOthers($0.hash) && $0.commitTime <= copy.commitTime
      }
      if try candidates.contains(where: { try makeSameChange($0.hash, copy.hash) }) { owners[copy.hash] = owner }
    }
  }

  /// Splits the commits of the task's branch, and keeps their order.
  package func split(_ commits: [Commit]) -> (own: [Commit], others: [OtherCommits]) {
    var others: [OtherCommits] = []
    for commit in commits {
      guard let owner = owners[commit.hash] else { continue }
      if let index = others.firstIndex(where: { $0.owner == owner }) {
        others[index].commits.append(commit)
      } else {
        others.append(OtherCommits(owner: owner, commits: [commit]))
      }
    }
    return (commits.filter { owners[$0.hash] == nil }, others)
  }

  /// The first owner that a commit is given to keeps it.
  private mutating func give(_ hashes: Set<String>, to owner: OtherCommits.Owner) {
    for hash in hashes where owners[hash] == nil && ownHistory.contains(hash) { owners[hash] = owner }
  }
}
