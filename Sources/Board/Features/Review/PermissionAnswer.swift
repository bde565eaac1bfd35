import TransitApplication
import TransitDomain

/// What the keys for a verdict do while the selected task's agent asks for permission.
struct PermissionAnswer {
  let task: TaskSummary
  let allows: Bool
  /// The pane that shows the task, if the view has one.
  private let pane: TaskPane?

  /// Returns nil if the selected task's agent is not asking.
  init?(allowing: Bool, in owner: some TaskSelecting) {
    guard let task = owner.task, task.work.claim?.needsPermission == true else { return nil }
    self.task = task
    allows = allowing
    pane = (owner as? any PaneOwner).map(\.pane).flatMap { $0.wanted?.id == task.id ? $0 : nil }
  }

  /// The word for the footer, or nil if the board cannot give this answer.
  var hint: String? {
    guard let request = task.work.claim?.request, request.takesAnswer, request.isWhole || !allows else { return nil }
    guard pane != nil else { return allows ? "read" : nil }
    return allows ? "allow" : "deny"
  }

  func directives(in context: Context) -> [Directive] {
    guard let request = task.work.claim?.request else {
      return [.say("You can answer this only on \(task.work.claim?.agent.machine ?? "the agent's machine").")]
    }
    guard let pane else { return [.open(DetailPanel(task))] }
    guard hint != nil else {
      return [.say("Answer this in the agent's terminal. Press \(context.key(.attach)) to go there.")]
    }
    guard pane.request == request, !pane.hasJustShownRequest(at: context.now) else {
      return [.say("This request has just appeared. Read it first.")]
    }
    guard pane.hasShownWholeRequest || !allows else { return [.say("Scroll through the whole request first.")] }
    let write = Request.write("the answer to \(task.fullLabel)") { [task, allows] workspace in
      try workspace.agents.answer(request, on: task, allowing: allows)
      return [.say("\(allows ? "Allowed" : "Denied") \(request.tool) for \(task.fullLabel)")]
    }
    return [.request(write)]
  }
}
