/// One commit, as much as a review needs to know of it.
package struct Commit: Equatable, Sendable {
  /// The `--format` of `git rev-list` that `init(line:)` reads.
  package static let format: String = "%H%x09%P%x09%at%x09%ct%x09%s"

  package let hash: String
  package let parents: [String]
  /// When it was first written, in seconds. A rebase keeps this.
  let authorTime: Int
  let commitTime: Int
  package let subject: String

  package var date: Timestamp { Timestamp(milliseconds: min(commitTime, 1 << 40) * 1000) }

  /// Returns nil for a line that is not in `format`.
  package init?(line: Substring) {
    let parts = line.split(separator: "\t", maxSplits: 4, omittingEmptySubsequences: false)
    guard parts.count == 5 else { return nil }
    hash = String(parts[0])
    parents = parts[1].split(separator: " ").map(String.init)
    authorTime = Int(parts[2]) ?? 0
    commitTime = max(0, Int(parts[3]) ?? 0)
    subject = String(parts[4])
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
