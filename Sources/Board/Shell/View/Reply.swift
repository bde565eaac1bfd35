import TransitApplication
import TransitDomain

/// What a view asks of the app.
enum Reply: Sendable {
  case open(any View)
  /// Opens a view that is made from the context as it is then, such as after a write.
  case openWith(@Sendable (Context) -> any View)
  /// Closes the view that replies.
  case close
  case say(String)
  case fail(TransitError)
  /// Shows a page of text, or only its first sentence while the person is in a dialog.
  case inform(title: String, [String])
  case request(Request)
  case effect(Effect)
  /// Goes to the view that replies. A request hands its result over with this.
  case tell(Message)
  /// Goes to the view that opened the one that replies.
  case tellOpener(Message)
  /// Delivers a message to every open view. Make this reply with `View.broadcast`.
  case broadcast(Message)
  /// Goes to the view in front.
  case announce(Notice)
  /// Runs an action of the view in front.
  case perform(Action)
  case setFilter(TaskFilter)
  /// Puts a write into the undo history, and says what it did.
  case tasksWritten([TaskService.Outcome], UndoHistory.Origin)
  /// Changes the state that a feature keeps in the context.
  case updateFeatures(@Sendable (inout FeatureStates) -> Void)
  case quit
}

/// What only the running program can do.
enum Effect: Sendable {
  case run(Job)
  case syncNow
  case openEditor(String)
  case copy(String)
  case launch(Launch)
  case redraw, suspend, bell
}
