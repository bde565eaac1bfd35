import TerminalKit
import TransitApplication
import TransitDomain

/// A view that shows a task in a pane.
protocol PaneOwner: View, TaskSelecting {
  var pane: TaskPane { get set }
}

extension Action {
  fileprivate static let nextStop: Action = Action("next-item", "go to the next checklist item or link", .tab)
  fileprivate static let previousStop: Action = Action(
    "previous-item", "go to the previous checklist item or link", .backTab)
  fileprivate static let tickItem: Action = Action("tick-item", "tick or untick the checklist item", " ")
  static let unfold: Action = Action("unfold", "show or hide folded details", "z")
  fileprivate static let scrollDown: Action = Action("scroll-down", "scroll the task down", "J")
  fileprivate static let scrollUp: Action = Action("scroll-up", "scroll the task up", "K")
}

extension PaneOwner {
  var focusedLink: Hyperlink? {
    guard case .link(let link) = pane.focus else { return nil }
    return link
  }

  /// The keys for the links, the checklist and the timeline in the pane.
  static var readingKeys: [Binding<Self>] {
    [
      Binding.openLink.hinted { owner, _ in
        owner.focusedLink.map { "open " + $0.shortName.truncated(to: 24) } ?? (owner.pane.hasLink ? "open" : nil)
      },
      Binding([(.nextStop, 1), (.previousStop, -1)], "go to a checklist item or a link") { owner, step, _ in
        owner.pane.moveFocus(by: step)
        return []
      }.hinted("item") { owner, _ in owner.task?.checklist.total ?? 0 > 0 }.hintingFirstActionOnly().asNavigation()
        .unavailable("The task has no checklist and no link.") { owner, _ in !owner.pane.hasStops },
      Binding.onTask(.tickItem) { owner, task, _ in
        guard case .item(let position) = owner.pane.focus else { return [] }
        let request = Request.write("a tick in \(task.fullLabel)") {
          [.tasksWritten(try $0.tasks.update([.toggle(item: position, of: task)], by: $0.actor()), .edit)]
        }
        return [.request(request)]
      }.hinted("tick").unavailable { owner, context in
        if case .item = owner.pane.focus { return nil }
        return "Go to a checklist item with \(context.key(.nextStop)) first."
      },
      Binding(.unfold) { owner, _ in
        owner.pane.isUnfolded.toggle()
        return []
      },
    ]
  }

  /// The keys that scroll the pane, for a view that uses up and down to move its selection.
  static var scrollKeys: Binding<Self> {
    Binding([(.scrollDown, 1), (.scrollUp, -1)], "scroll the task") { owner, step, _ in
      owner.pane.move(.steps(4 * step))
      return []
    }.hinted("scroll") { owner, _ in owner.pane.canScroll }.unavailable("No detail is shown.") { owner, _ in
      owner.pane.wanted == nil
    }
  }

  /// Loads the task and the size of its diff. Git runs in its own lane, so a slow diff never delays the text.
  mutating func followUp(in context: Context) -> [Directive] {
    if pane.hasLostItsTask, presentation == .panel { return [.close] }
    guard let timing = pane.reload, let task = pane.wanted else { return [] }
    pane.reload = nil
    let text = read("task", timing) {
      try $0.tasks.detail(.id(task.id), includingDeleted: true)
    } then: {
      $0.pane.take($1)
    }
    let latest = context.data.overview.tasks.first { $0.id == task.id }
    // Another task's merge can make this one conflict.
    let isCurrent =
      pane.loaded != nil && pane.loaded?.task.summary == latest && pane.endings == context.attention.endings
    guard (latest ?? task).hasCode, !isCurrent else { return [text] }
    pane.endings = context.attention.endings
    let size = read("size of the diff", .afterPause, lane: .checkout) { workspace in
      // If git fails, the pane leaves the size out. The diff screen shows the error when the user opens it.
      try? workspace.review.summary(of: workspace.tasks.detail(.id(task.id)))
    } then: {
      $0.pane.take($1, of: task.id)
    }
    return [text, size]
  }
}
