import TerminalKit
import TransitDomain

/// A screen or a panel. A view is a struct that owns its state, its keys, its drawing and its reloading.
///
/// A view does no I/O and changes only itself. It reads a `Context`, and returns `Directive`s for everything else. The app
/// gives input to the view in front: a key goes to `type` first and then to `keys`. After each event the app calls
/// `layOut` on every open view and `followUp` on the one in front. It draws the visible views back to front.
protocol View: Sendable {
  var presentation: Presentation { get }

  /// The keys that apply in the view's current mode.
  var keys: KeyTable<Self> { get }

  /// Gives a key or a paste to the view's text field, before `keys` is consulted. Returns nil if no field took it.
  mutating func type(_ typed: Typed, in context: Context) -> [Directive]?

  /// Handles a mouse event. `targets` is everything under the pointer, topmost first.
  ///
  /// Returning nil leaves the event to the app. There a button runs its action, the wheel moves up and down, and a
  /// click outside a panel closes the panel.
  mutating func handleMouse(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Directive]?

  mutating func react(to event: ViewEvent, in context: Context) -> [Directive]

  /// Updates scroll positions, and caches what is too slow to compute for each frame. It runs after every event.
  mutating func layOut(in context: Context)

  /// Requests any data that the view now needs. It runs after `layOut`, and only for the view in front.
  mutating func followUp(in context: Context) -> [Directive]

  /// Returns when the view must next be redrawn even if nothing happens, for example to update an age.
  func nextChange(in context: Context) -> Timestamp?

  /// Text that would be lost if the program ended now. It is printed after the board has closed.
  var unsavedText: String? { get }
  func draw(on canvas: inout Canvas, in context: Context)
}

extension View {
  var unsavedText: String? { nil }
  mutating func type(_ typed: Typed, in context: Context) -> [Directive]? { nil }
  mutating func handleMouse(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Directive]? { nil }
  mutating func react(to event: ViewEvent, in context: Context) -> [Directive] { [] }
  mutating func layOut(in context: Context) {}
  mutating func followUp(in context: Context) -> [Directive] { [] }
  func nextChange(in context: Context) -> Timestamp? { nil }
}

/// How a view covers the ones behind it.
enum Presentation {
  /// Fills the terminal, and hides the views behind it.
  case screen
  case panel
  /// A panel that the user is working in, such as a form or a question. No message may cover it.
  case dialog
}

/// Input for a text field.
enum Typed {
  case key(Key)
  case paste(String)
}
