import TransitApplication
import TransitDomain

/// Something that a view asks the app to do.
enum Reply: Sendable {
  case open(any View)
  /// Opens a view that is built from the context when the reply is applied, for example after a write.
  case openWith(@Sendable (Context) -> any View)
  /// Closes the view that replies.
  case close
  case say(String)
  /// Shows a message that stays until the next key.
  case suggest(String)
  case fail(TransitError)
  /// Shows a page of text. While a dialog is open, only the first sentence is shown, in the footer.
  case inform(title: String, [String])
  case request(Request)
  case effect(Effect)
  /// Delivers a message to the view that replies. A request uses this to hand over its result.
  case tell(Message)
  /// Delivers a message to the view that opened the one that replies.
  case tellOpener(Message)
  /// Delivers a message to every open view. Make this reply with `View.broadcast`.
  case broadcast(Message)
  /// Sends a notice to the view in front.
  case announce(Notice)
  /// Runs an action of the view in front.
  case perform(Action)
  case setFilter(TaskFilter)
  /// Records a write in the undo history, and says in the footer what it did.
  case tasksWritten([TaskService.Outcome], UndoHistory.Origin)
  /// Changes the state that a feature keeps in the context.
  case updateFeatures(@Sendable (inout FeatureStates) -> Void)
  case quit
}

/// I/O that the app cannot do itself. `BoardProgram` carries it out.
enum Effect: Sendable {
  case run(Job)
  case syncNow
  case openEditor(String)
  case copy(String)
  case launch(Launch)
  case redraw, suspend, bell
}
