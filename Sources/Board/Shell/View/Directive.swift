import TransitDomain

/// Something that a view asks the app to do.
enum Directive: Sendable {
  case open(any View)
  /// Opens a view that is built from the context when the directive is applied, for example after a write.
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
  /// Delivers a message to every open view. Make this directive with `View.broadcast`.
  case broadcast(Message)
  /// Sends an event to the view in front.
  case announce(ViewEvent)
  /// Runs an action of the view in front.
  case perform(Action)
  /// Changes the app itself. Only the directives that features declare beside `FeatureStates` use this.
  case change(@Sendable (inout App) -> Void)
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
