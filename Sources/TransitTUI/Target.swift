import TransitCore

/// A thing on screen that the mouse can hit.
package enum Target: Equatable, Sendable {
  case action(Action)
  case card(UUID)
  case column(Column)
  /// A row of a list, or a field of a form.
  case row(Int)
  case option(Int)
  case panel
}
