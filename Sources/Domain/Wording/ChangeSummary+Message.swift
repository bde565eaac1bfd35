extension CodeWarning {
  package var message: String {
    switch self {
    case .noBase: "No base branch was found, so this is compared with where the work started. Set base in config.yml."
    case .missingBase(let name):
      "The base branch \(name.quoted) does not exist, so this is compared with where the work started."
    case .noCommonHistory(let base):
      "The branch shares no history with \(base). If this is a shallow clone, run `git fetch --unshallow`."
    case .madeOnBase(let base):
      "This work was done on \(base) itself, so the diff shows everything that changed there since the work started."
    case .mixedWithOthers: "Other commits are mixed in with this task's, so the diff includes their changes."
    case .worktreeGone(let path): "The worktree \(path) is gone, so only committed work is shown."
    case .uncommittedElsewhere(let paths, let machine):
      "These uncommitted files are only on \(machine), and are not shown: \(paths.listed)."
    case .builtOnDroppedCommits(let count, let base):
      "The work was built on \(count.counting("commit")) that \(base) does not have any more. A merge leaves those out."
    case .preparedFilesCommitted(let paths):
      "The commits hold files that came from prepare or .worktreeinclude: \(paths.listed)."
    case .cannotPredictMerge: "Git cannot tell beforehand whether this merges cleanly."
    case .cannotTestMerge(let reason): "The merge could not be tested: \(reason.asSentence)"
    case .pushFailed(let reason): "The work was not pushed. \(reason)"
    case .badConfiguration(let error): error.message + " Until that is fixed, nothing is checked, pushed or merged."
    }
  }
}

extension ChangeSummary {
  /// One sentence about the commits that are not this task's, or nil if there are none.
  package var othersSentence: String? {
    guard !others.isEmpty else { return nil }
    let parts = others.map { group in
      let count = group.commits.count.counting("commit")
      switch group.owner {
      case .branch(let name): return "\(count) of \(name)"
      case .task(let label, let isApproved, let isMerged):
        return "\(count) of \(label) (\(isMerged ? "merged" : isApproved ? "approved" : "not approved"))"
      }
    }
    return "A merge would also bring in \(parts.listed)."
  }
}

extension [String] {
  /// The first ten items with commas between them, followed by how many more there are.
  package var listed: String { prefix(10).joined(separator: ", ") + (count > 10 ? " and \(count - 10) more" : "") }

  /// The items as a choice: `a`, `a or b`, or `a, b or c`.
  package var alternatives: String {
    guard let last, count > 1 else { return joined() }
    return dropLast().joined(separator: ", ") + " or " + last
  }
}
