import TransitApplication
import TransitDomain

/// All that the user has done on this board since it opened.
struct UndoHistory: Sendable {
  enum Step: Equatable, Sendable {
    case tasks(UndoStep)
    case project(ProjectStep)
    case merge(of: UUID)
    /// A write that cannot be undone, with its description.
    case final(String)
  }

  /// Whether a write is a new edit, or undoes or redoes a step.
  enum Origin: Equatable, Sendable {
    case edit
    case undo(Step)
    case redo(Step)

    var isUndo: Bool { if case .undo = self { true } else { false } }
  }

  private(set) var undoable: [Step] = []
  private(set) var redoable: [Step] = []
  private(set) var recordCount: Int = 0
  private var ownChanges: Set<UUID> = []

  /// - Parameter step: Nil if nothing was written.
  mutating func record(_ step: Step?, from origin: Origin) {
    recordCount += 1
    if case .tasks(let written) = step { ownChanges.formUnion(written.changeIDs) }
    let steps = step.map { [$0] } ?? []
    switch origin {
    case .edit:
      undoable += steps
      if step != nil { redoable = [] }
    case .undo(let reverted):
      if let index = undoable.lastIndex(of: reverted) { undoable.remove(at: index) }
      redoable += steps
    case .redo(let reverted):
      if let index = redoable.lastIndex(of: reverted) { redoable.remove(at: index) }
      undoable += steps
    }
  }

  /// Takes a step back, or says why it cannot. Either way the step leaves the history, so the next key reaches the one before.
  func revert(_ step: Step, as origin: Origin, in context: Context) -> [Directive] {
    let drop = Directive.updateFeatures { $0.history.record(nil, from: origin) }
    func write(_ work: @escaping @Sendable (Workspace) throws -> Directive) -> [Directive] {
      let request = Request.write(origin == .undo(step) ? "an undo" : "a redo") { workspace in
        do { return [try work(workspace)] } catch let error as TransitError where error.isRefusal {
          return [drop, .fail(error)]
        }
      }
      return [.request(request)]
    }
    switch step {
    case .tasks(let written):
      return write { [ownChanges] in
        .tasksWritten(try $0.tasks.revert(written, own: ownChanges, by: $0.actor()), origin)
      }
    case .project(let written):
      return write { workspace in
        try workspace.projects.take(written.reversed, by: workspace.actor())
        return .projectWritten(written.reversed, origin)
      }
    case .merge(let id):
      guard !context.features.merging.contains(id) else { return [.say("The merge is still running.")] }
      let found = context.data.overview.tasks.first { $0.id == id }
      if let open = found?.openPullRequest {
        return [drop, .say("Pull request \(open.label) cannot be taken back. Send the task back to stop its merge.")]
      }
      guard let task = found, task.isMerged else {
        return [
          drop, .say("Your last step was a merge that is not on the base branch, so there is nothing to take back."),
        ]
      }
      return [drop, .open(BoardMerge.questionBeforeRevert(of: task))]
    case .final(let description):
      let what = (description.lines.first ?? "").dropLast(description.contains("\n") ? 1 : 0)
      let next = undoable.count > 1 ? " Press \(context.key(.undo)) again for the step before." : ""
      return [drop, .say("Cannot undo \(what).\(next)")]
    }
  }
}

extension Binding {
  static var undoAndRedo: [Binding] {
    [
      Binding(.undo) { _, context in
        let history = context.features.history
        return history.undoable.last.map { history.revert($0, as: .undo($0), in: context) } ?? []
      }.hinted("undo").unavailable("Nothing to undo.") { _, context in context.features.history.undoable.isEmpty },
      Binding(.redo) { _, context in
        let history = context.features.history
        return history.redoable.last.map { history.revert($0, as: .redo($0), in: context) } ?? []
      }.unavailable("Nothing to redo.") { _, context in context.features.history.redoable.isEmpty },
    ]
  }
}
