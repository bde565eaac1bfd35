import TransitApplication
import TransitDomain

extension MergeOutcome {
  /// What the merge or the revert did. The first sentence says the most.
  package var sentences: [String] {
    let files = committed.isEmpty ? [] : ["Committed its uncommitted files: " + committed.joined(separator: ", ")]
    return headline + files + publicationSentences + (cleanUp?.sentences ?? [])
  }

  private var headline: [String] {
    let pushed = publication == .pushed || isOnlyPushed ? ", and pushed it" : ""
    return switch kind {
    case .merged(let commit) where task.pullRequest?.state == .merged && publication == .none:
      ["Merged \(task.fullLabel) into \(base) as \(commit.shortHash), through \(task.pullRequest?.url ?? "")"]
    case .merged(let commit): ["Merged \(task.fullLabel) into \(base) as \(commit.shortHash)\(pushed)"]
    case .pullRequest(let step):
      [
        step.map { "\($0 == .opened ? "Opened" : "Updated") \(task.pullRequest?.url ?? "") for \(task.fullLabel)" },
        task.pullRequestSentence.map { String($0.dropLast()) },
      ].compactMap { $0 }
    case .wasAlreadyMerged: ["\(task.fullLabel) is merged into \(base) already"]
    case .reverted(let commit):
      [
        "Reverted \(task.fullLabel) on \(base) as \(commit.shortHash)\(pushed)",
        "It is ready for review again, with its work",
      ]
    case .ranCommand(let output):
      ["Approved \(task.fullLabel), and ran your merge command"] + (output.isBlank ? [] : output.lines.suffix(5))
    }
  }

  fileprivate var isOnlyPushed: Bool { if case .pushedOnly = publication { true } else { false } }

  private var publicationSentences: [String] {
    switch publication {
    case .none, .pushed: []
    case .notPushed(let remote, let ahead):
      ["It is not pushed: \(base) is \(ahead.counting("commit")) ahead of \(remote)/\(base)"]
    case .pushedOnly(let remote, let reason):
      ["Your own \(base) does not have it yet. To catch up, run `git pull --rebase \(remote) \(base)` on that branch"]
        + (reason?.lines ?? [])
    }
  }
}

extension CleanUpOutcome {
  /// What the clean-up did. It is empty if there was nothing to do.
  package var sentences: [String] {
    let removed = [removedBranch.map { _ in "its branch" }, hasRemovedWorktree ? "its worktree" : nil].compactMap { $0 }
    let sentences: [String?] = [
      hasStoppedAgent && !task.isMerged ? "Stopped its agent" : nil,
      removed.isEmpty ? nil : "Removed " + removed.joined(separator: " and "),
      removedRemoteBranch.map { "Deleted " + $0 },
      keptBranch.map { "Kept its branch \($0). `transit clean` lists what is kept" },
    ]
    return sentences.compactMap { $0 } + advice
  }

  /// The part of that which the user may have to see to.
  package var advice: [String] {
    let sentences: [String?] = [
      moved.map { "Moved the files that were saved nowhere else to \($0.folder): \($0.paths.listed)" },
      keptWorktree.map { "Kept its worktree \($0.path), because \($0.reason)" },
      failure.map { "The clean-up did not finish. \($0.message) `transit clean` lists what is left" },
    ]
    return sentences.compactMap { $0 }
  }

  /// The sentences on one line that names the task, or nil if there are none.
  package var summary: String? { sentences.isEmpty ? nil : "\(task.fullLabel): " + sentences.joined(separator: ". ") }
}

extension PullRequestService.Event {
  package var sentence: String {
    switch self {
    case .merged(let outcome): outcome.sentences.joined(separator: ". ")
    case .sentBack(_, let reason): reason
    case .failed(let task, let reason): "The pull request of \(task.fullLabel) has to wait. " + reason
    }
  }
}

extension MergeService.Step {
  package func sentence(about task: String) -> String {
    switch self {
    case .waitingForAnotherMerge: "\(task) is waiting for another merge to finish…"
    case .checking: "Running the check for \(task)…"
    }
  }
}

extension MergeReport {
  /// Puts the result of a merge or a revert into words for the board.
  package init(_ result: Result<MergeOutcome, TransitError>) {
    switch result {
    case .success(let outcome):
      let hasAdvice = outcome.isOnlyPushed || outcome.cleanUp?.advice.isEmpty == false
      var brief = outcome
      if !hasAdvice { brief.cleanUp = nil }
      self.init(hasAdvice ? .doneWithAdvice : .done, brief.sentences)
    case .failure(let error):
      switch error {
      case .cannotMerge(let problem) where problem.wantsTerminal: self.init(.needsTerminal, [error.message])
      case .cannotMerge(.commitRefused(let message, let reason, _)):
        self.init(
          .commitRefused, ["Git or one of your hooks refused the commit, so nothing was changed.", "", reason],
          message: message)
      case .cannotMerge(.codeChanged): self.init(.codeChanged, [error.message])
      case .cannotMerge(.conflicts(_, _, _, sentTo: .some)), .cannotMerge(.needsRebase(_, _, sentTo: .some)):
        self.init(.sentBack, [error.shellHint])
      case .cannotMerge(.protectedBase(_, let base, let reason)):
        self.init(.protectedBase, ["\(base) is protected, so nothing was merged.", "", reason])
      default: self.init(.refused, [error.shellHint])
      }
    }
  }
}
