import TerminalKit
import TransitDomain

/// Something that happened outside the app.
enum Event: Sendable {
  case started
  case input(Input)
  case resized(Rect)
  case time(Timestamp)
  /// The store's files have changed, so this or another process may have written.
  case storeChanged
  case response(Response)
  /// The running job is waiting for the store's lock. `holder` describes the process that has it.
  case storeIsBusy(holder: String)
  /// The result of an effect.
  case directives([Directive])
}
