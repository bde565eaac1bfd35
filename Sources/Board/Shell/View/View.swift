import TerminalKit
import TransitDomain

/// A screen or a panel. It owns its state, its keys, its drawing and its reloading.
///
/// It does no I/O and changes nothing but itself: it reads a `Context`, and answers with `Reply`s.
protocol View: Sendable {
  var presentation: Presentation { get }

  /// The keys that apply as the view stands.
  var keys: KeyTable<Self> { get }

  /// Offers a key or a paste to the view's text field, ahead of its keys. Nil if it was not for that.
  mutating func type(_ typed: Typed, in context: Context) -> [Reply]?

  /// Takes a mouse event, with what lies under the pointer, topmost first. Nil leaves it to the app, where a button
  /// runs its action, the wheel goes up and down, and a click beside a panel closes it.
  mutating func handleMouse(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Reply]?

  mutating func notice(_ notice: Notice, in context: Context) -> [Reply]

  /// Runs after every event, to scroll and to keep what is too costly to work out for each frame.
  mutating func layOut(in context: Context)

  /// Runs after `layOut`, to load what the view has come to show.
  mutating func followUp(in context: Context) -> [Reply]

  /// When it will look different by time alone.
  func nextChange(in context: Context) -> Timestamp?

  func draw(on canvas: inout Canvas, in context: Context)
}

extension View {
  mutating func type(_ typed: Typed, in context: Context) -> [Reply]? { nil }
  mutating func handleMouse(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Reply]? { nil }
  mutating func notice(_ notice: Notice, in context: Context) -> [Reply] { [] }
  mutating func layOut(in context: Context) {}
  mutating func followUp(in context: Context) -> [Reply] { [] }
  func nextChange(in context: Context) -> Timestamp? { nil }
}

enum Presentation {
  /// It hides all that is behind it.
  case screen
  case panel
  /// A panel that the person is in the middle of, such as a form or a question. No message may cover it.
  case dialog
}

enum Typed {
  case key(Key)
  case paste(String)
}
