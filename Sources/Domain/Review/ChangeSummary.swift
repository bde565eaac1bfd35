/// All that a review says about a task's code, apart from the lines of its diff.
package struct ChangeSummary: Equatable, Sendable {
  /// What a merge into the base branch would do now.
  package enum Mergeability: Equatable, Sendable {
    case clean
    case conflicts([String])
    case merged
    /// There is nothing to merge, or it cannot be tested. A warning gives the reason.
    case unknown
  }

  /// The state of the project's check on exactly this code.
  package enum CheckState: Equatable, Sendable {
    case running
    /// The output is empty if the check ran on another machine.
    case passed(output: String)
    case failed(output: String)
    case notRun
    /// The project has no check.
    case notSet

    package var output: String? {
      switch self {
      case .passed(let output), .failed(let output): output.unlessBlank
      case .running, .notRun, .notSet: nil
      }
    }
  }

  package var version: CodeVersion
  package var branch: String?
  /// The branch that the work would be merged into, or nil if none was found.
  package var base: String?
  /// The task's own commits, newest first.
  package var commits: [Commit] = []
  package var others: [OtherCommits] = []
  package var files: [Diff.File] = []
  /// The paths that differ from the latest commit, including those that the diff can only name.
  package var uncommitted: [String] = []
  package var mergeability: Mergeability = .unknown
  package var hasChangedSinceHandoff: Bool = false
  /// The files that were written for the task and that a merge leaves out, because git ignores them or `prepare` made them.
  package var leftOut: [String] = []
  /// It is nil for a finished task that was never checked, and if the settings cannot be read.
  package var check: CheckState?
  package var warnings: [CodeWarning] = []
  /// For a spec that was handed over as files, the text of the first Markdown ones, by path.
  package var documents: [String: String] = [:]

  package init(version: CodeVersion) { self.version = version }

  package var otherCommitCount: Int { others.reduce(0) { $0 + $1.commits.count } }

  package var conflicts: [String] { if case .conflicts(let paths) = mergeability { paths } else { [] } }
}

/// Why a review may show less, or other code, than the user would expect.
package enum CodeWarning: Equatable, Sendable {
  case noBase
  case missingBase(String)
  case noCommonHistory(base: String)
  /// The work was committed on the base branch itself, where it cannot be told from other work.
  case madeOnBase(String)
  case mixedWithOthers
  case worktreeGone(String)
  case uncommittedElsewhere(paths: [String], machine: String)
  /// The work was built on commits that no branch has any more.
  case builtOnDroppedCommits(count: Int, base: String)
  case preparedFilesCommitted([String])
  case cannotPredictMerge
  case cannotTestMerge(reason: String)
  case pushFailed(reason: String)
  case badConfiguration(TransitError)
}
