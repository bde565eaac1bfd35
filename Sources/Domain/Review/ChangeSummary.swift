/// The commits and the changed files of a task's branch, without the lines.
package struct ChangeSummary: Equatable, Sendable {
  package struct Commit: Equatable, Sendable {
    package let shortHash: String
    package let subject: String

    /// Reads one line of `git rev-list --oneline`.
    package init(oneLine line: String) {
      shortHash = String(line.prefix { $0 != " " })
      subject = String(line.dropFirst(shortHash.count + 1))
    }
  }

  /// The commits, newest first.
  package let commits: [Commit]
  package let files: [Diff.File]

  package init(commits: [Commit], files: [Diff.File]) {
    self.commits = commits
    self.files = files
  }
}
