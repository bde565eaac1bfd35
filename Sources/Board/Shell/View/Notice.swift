import TransitDomain

/// Something that has happened, which the app tells its views about.
enum Notice: Sendable {
  case opened
  /// The views in front of this one have closed.
  case uncovered
  /// The store has changed. A view that reloads in response should use this timing.
  case dataChanged(Request.Timing)
  case filterChanged
  case timePassed
  /// The user changed a task that may not be the selected one, for example with undo.
  case taskTouched(UUID)
  /// The user has approved, sent back or answered this task.
  case responded(UUID)
  case editorClosed(Result<String, TransitError>)
}
