import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

extension Action {
  static let merge: Action = Action("merge", "approve and merge the code", "&")
  static let revert: Action = Action("revert", "revert its merge")
}

extension Binding where Owner: TaskSelecting {
  /// Merges the marked tasks in the order of their numbers, or else the selected one.
  static var merge: Binding {
    @Sendable func mergeable(_ owner: Owner, _ context: Context) -> [TaskSummary] {
      owner.targets.filter { $0.hasCode && ($0.status == .readyForReview || $0.status == .done) }
        .filter { !context.features.merging.contains($0.id) }.sorted(by: TaskSummary.inNumberOrder)
    }
    let binding = Binding(.merge) { owner, context in
      let tasks = mergeable(owner, context)
      let merges = tasks.map { BoardMerge($0, shown: context.features.shownCode[$0], isRevert: false) }
      return [.updateFeatures { $0.merging.formUnion(tasks.map(\.id)) }, .suggest("Merging \(tasks.label)…")]
        + merges.map { .request($0.start) }
    }
    return binding.hinted("merge") { owner, _ in
      owner.targets.contains {
        $0.awaitsMerge && ($0.pullRequestApproval == nil || $0.pullRequestStanding == .noChecks)
      }
    }
    .unavailable { owner, context in
      guard mergeable(owner, context).isEmpty else { return nil }
      let isMerging = owner.targets.contains { context.features.merging.contains($0.id) }
      return isMerging
        ? "The merge is still running." : "You can merge only a task that has code, and is ready for review or done."
    }
    .needingSecondLook()
  }

  static var revert: Binding {
    onTask(.revert) { _, task, _ in [.open(BoardMerge.questionBeforeRevert(of: task))] }
      .unavailable("Only a task that is merged can be reverted.") { owner, _ in owner.task?.isMerged != true }
      .unavailable("The revert is still running.") { owner, context in
        owner.task.map { context.features.merging.contains($0.id) } == true
      }
  }
}
