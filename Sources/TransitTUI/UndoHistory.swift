import TransitCore
import TransitServices

/// The moves and edits made on this board since it opened.
struct UndoHistory {
  private var undoable: [UndoStep] = []
  private var redoable: [UndoStep] = []
  private var ownChanges: Set<UUID> = []

  var canUndo: Bool { !undoable.isEmpty }

  /// The effect that undoes or redoes the latest step, if there is one.
  func revert(_ kind: WriteKind) -> Effect? {
    (kind == .undo ? undoable : redoable).last.map { .revert($0, own: ownChanges, kind) }
  }

  mutating func record(_ outcome: TaskService.Outcome, as kind: WriteKind) {
    drop(kind)
    guard let step = UndoStep([outcome]) else { return }
    ownChanges.formUnion(step.changeIDs)
    if kind == .undo { return redoable.append(step) }
    undoable.append(step)
    if kind != .redo { redoable = [] }
  }

  /// Forgets the step that an undo or redo was about.
  mutating func drop(_ kind: WriteKind) {
    if kind == .undo { _ = undoable.popLast() }
    if kind == .redo { _ = redoable.popLast() }
  }
}
