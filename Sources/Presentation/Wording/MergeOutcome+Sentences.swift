import TransitApplication
import TransitDomain

extension MergeOutcome {
  /// What the merge did. The first sentence says the most.
  package var sentences: [String] {
    let pushed = wasPushed ? ", and pushed it" : ""
    let main: [String] =
      switch kind {
      case .merged(let commit): ["Merged \(task.fullLabel) into \(base) as \(commit.shortHash)\(pushed)"]
      case .wasAlreadyMerged: ["\(task.fullLabel) is merged into \(base) already"]
      case .ranCommand(let output):
        ["Approved \(task.fullLabel), and ran your merge command"] + (output.isBlank ? [] : output.lines.suffix(5))
      }
    guard let worktree else { return main }
    let cleanUp =
      worktree.isRemoved
      ? "Removed its branch and its worktree"
      : "Kept its worktree \(worktree.path), which holds work that is not merged"
    return main + [cleanUp]
  }
}

extension MergeService.Step {
  package func sentence(about task: String) -> String {
    switch self {
    case .waitingForAnotherMerge: "\(task) is waiting for another merge to finish…"
    case .checking: "Running the check before \(task) is merged…"
    }
  }
}
