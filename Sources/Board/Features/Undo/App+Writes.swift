import TransitApplication
import TransitDomain

extension Directive {
  /// Records a write in the undo history, and says in the footer what it did.
  static func tasksWritten(_ outcomes: [TaskService.Outcome], _ origin: UndoHistory.Origin) -> Directive {
    .change { $0.record(outcomes, from: origin) }
  }

  static func projectWritten(_ step: ProjectStep, _ origin: UndoHistory.Origin = .edit) -> Directive {
    .change { app in
      app.context.features.history.record(step.before == step.after ? nil : .project(step), from: origin)
      app.footer.say(step.sentence(isUndo: origin.isUndo), at: app.context.now)
    }
  }
}

extension ProjectStep {
  fileprivate func sentence(isUndo: Bool) -> String {
    if isUndo { return "Undone: \(after.name) is " + (after.isDeleted ? "gone" : "back as it was") }
    if before.isDeleted != after.isDeleted {
      return "\(after.isDeleted ? "Deleted" : "Added") the project \(after.name)"
    }
    if before.isArchived != after.isArchived { return (after.isArchived ? "Archived " : "Brought back ") + after.name }
    return "Saved " + after.name
  }
}

extension App {
  fileprivate mutating func record(_ outcomes: [TaskService.Outcome], from origin: UndoHistory.Origin) {
    let dismissal = outcomes.contains(where: \.isDismissal) ? UndoHistory.Step.final("dismissing an item") : nil
    context.features.history.record(UndoStep(outcomes).map(UndoHistory.Step.tasks) ?? dismissal, from: origin)
    if origin != .edit, let first = outcomes.first { send(.news(.taskTouched(first.before.id)), to: [stack.front.id]) }
    if let first = outcomes.first, first.change?.workEvent?.isReply == true {
      send(.news(.responded(first.before.id)), to: stack.ids)
    }
    let summary = WriteSummary(outcomes, from: origin)
    guard let text = summary.sentence else { return }
    let nextStep = ". `transit run`, or \(context.key(.start)) on its card, starts an agent."
    footer.say(summary.leavesTaskWaiting && !context.features.isDemo ? text + nextStep : text, at: context.now)
  }
}
