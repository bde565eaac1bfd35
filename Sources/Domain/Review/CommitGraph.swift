/// One commit, as much as a review needs to know of it.
package struct Commit: Equatable, Sendable {
  package let hash: String
  package let parents: [String]
  /// When it was first written, in seconds. A rebase keeps this.
  let authorTime: Int
  let commitTime: Int
  package let subject: String

  package var date: Timestamp { Timestamp(milliseconds: min(commitTime, 1 << 40) * 1000) }

  package var firstDate: Timestamp { Timestamp(milliseconds: max(0, min(authorTime, commitTime, 1 << 40)) * 1000) }

  package init(hash: String, parents: [String], authorTime: Int, commitTime: Int, subject: String) {
    self.hash = hash
    self.parents = parents
    self.authorTime = authorTime
    self.commitTime = commitTime
    self.subject = subject
  }
}

/// The commits of a repository that are not on the base branch.
package struct CommitGraph {
  private let commits: [String: Commit]

  package init(_ commits: [Commit]) { self.commits = Dictionary(commits.map { ($0.hash, $0) }) { first, _ in first } }

  subscript(hash: String) -> Commit? { commits[hash] }

  /// Returns a commit and its ancestors. It is empty if the commit is on the base branch.
  package func history(of tip: String?) -> Set<String> {
    var found: Set<String> = []
    var waiting = [tip].compactMap { $0 }
    while let hash = waiting.popLast() {
      guard let commit = commits[hash], found.insert(hash).inserted else { continue }
      waiting += commit.parents
    }
    return found
  }
}
