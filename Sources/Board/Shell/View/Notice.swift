import TransitDomain

/// News for a view.
enum Notice: Sendable {
  case opened
  /// The views in front of it have closed.
  case uncovered
  /// The store holds something new. The timing suits a read that follows up on that.
  case dataChanged(Request.Timing)
  case filterChanged
  case timePassed
  /// The person did something to this task that was not about the selection, such as an undo.
  case taskTouched(UUID)
  /// The person has approved, sent back or answered this task.
  case responded(UUID)
  case editorClosed(Result<String, TransitError>)
}
