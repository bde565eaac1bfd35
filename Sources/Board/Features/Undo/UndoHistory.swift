import TransitApplication
import TransitDomain

/// The moves and edits made on this board since it opened.
struct UndoHistory: Sendable {
  /// Whether a write is a new edit, or undoes or redoes a step.
  enum Origin: Equatable, Sendable {
    case edit
    case undo(UndoStep)
    case redo(UndoStep)
  }

  private var undoable: [UndoStep] = []
  private var redoable: [UndoStep] = []
  private var ownChanges: Set<UUID> = []

  var undo: Request? { undoable.last.map { revert($0, as: .undo($0), describedAs: "an undo") } }
  var redo: Request? { redoable.last.map { revert($0, as: .redo($0), describedAs: "a redo") } }

  mutating func record(_ outcomes: [TaskService.Outcome], from origin: Origin) {
    let step = UndoStep(outcomes).map { [$0] } ?? []
    ownChanges.formUnion(step.flatMap(\.changeIDs))
    switch origin {
    case .edit:
      undoable += step
      if !step.isEmpty { redoable = [] }
    case .undo(let reverted):
      undoable.removeAll { $0 == reverted }
      redoable += step
    case .redo(let reverted):
      redoable.removeAll { $0 == reverted }
      undoable += step
    }
  }

  private func revert(_ step: UndoStep, as origin: Origin, describedAs description: String) -> Request {
    .write(description) { [ownChanges] workspace in
      do throws(TransitError) {
        return [.tasksWritten(try workspace.tasks.revert(step, own: ownChanges, by: workspace.actor()), origin)]
      } catch {
        // A refused step can never succeed. It is removed from the history, so that the next undo reaches the step
        // before.
        guard error.isRefusal else { throw error }
        return [.tasksWritten([], origin), .fail(error)]
      }
    }
  }
}

extension Directive {
  /// Records a write in the undo history, and says in the footer what it did.
  static func tasksWritten(_ outcomes: [TaskService.Outcome], _ origin: UndoHistory.Origin) -> Directive {
    .change { $0.record(outcomes, from: origin) }
  }
}

extension App {
  fileprivate mutating func record(_ outcomes: [TaskService.Outcome], from origin: UndoHistory.Origin) {
    context.features.history.record(outcomes, from: origin)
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
