import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

extension Action {
  static let merge: Action = Action("merge", "approve and merge the code", "&")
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
      let start = Reply.updateFeatures { $0.merging.formUnion(tasks.map(\.id)) }
      return [start, .suggest("Merging \(tasks.label)…")] + tasks.map { .request(.merge($0, in: context)) }
    }
    return binding.hinted("merge") { owner, _ in owner.targets.contains(where: \.awaitsMerge) }
      .unavailable { owner, context in
        guard mergeable(owner, context).isEmpty else { return nil }
        let isMerging = owner.targets.contains { context.features.merging.contains($0.id) }
        return isMerging
          ? "The merge is still running." : "You can merge only a task that has code, and is ready for review or done."
      }
      .needingSecondLook()
  }
}

extension Request {
  /// Merges a task in a lane of its own, because its check can take minutes.
  fileprivate static func merge(_ task: TaskSummary, in context: Context) -> Request {
    let shown = context.features.shownCode[task]
    var request = Request.write("the merge of \(task.fullLabel)") { workspace in
      let end = Reply.updateFeatures { $0.merging.remove(task.id) }
      do throws(TransitError) {
        let outcome = try workspace.merges.merge(
          .id(task.id), seen: shown.map(SeenCode.version) ?? .handoff, shown: task, by: workspace.user)
        let kept = outcome.worktree?.isRemoved == false ? outcome.sentences.suffix(1) : []
        return [end, moveOn(from: task), .say((outcome.sentences.prefix(1) + kept).joined(separator: ". "))]
      } catch {
        if case .cannotMerge(.codeChanged) = error { return [end] + DiffScreen.showChange(to: task, since: shown) }
        guard case .cannotMerge(.conflicts(_, _, _, sentTo: .some)) = error else { return [end, .fail(error)] }
        return [end, moveOn(from: task), .fail(error)]
      }
    }
    request.lane = .merge
    // The user may have turned to something else by the time that the result comes.
    request.timing = .refresh
    return request
  }

  /// Takes the views that still show the task on to whatever needs the user next.
  private static func moveOn(from task: TaskSummary) -> Reply {
    .broadcast(
      Message { view, context in
        (view as? any TaskSelecting)?.task?.id == task.id ? view.notice(.responded(task.id), in: context) : []
      })
  }
}
