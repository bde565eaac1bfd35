import TransitCore

/// Something that a key or a click asks for. What it does depends on the view in front.
package enum Action: Equatable, Sendable {
  case up, down, left, right, top, bottom, pageUp, pageDown
  case column(Column)
  case next, previous
  /// Enter: open, drop, keep or save.
  case confirm
  case cancel
  case pickUp, moveLeft, moveRight
  case add, edit, abandonOrRestore, comment, toggle, clear, remove, save, externalEditor
  case filter, search, settings, completed, report, help
  case undo, redo, nextHandoff, copyID, sync, syncDetails
  case keepMine, keepTheirs
  case redraw, suspend, quit
}
