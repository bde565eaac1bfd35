import TerminalKit
import TransitDomain

/// Something that happened outside the app.
enum Event: Sendable {
  case started
  case input(Input)
  case resized(Rect)
  case time(Timestamp)
  /// Some process may have written.
  case storeChanged
  case response(Response)
  /// The running job waits for the lock, which the process described holds.
  case storeIsBusy(holder: String)
  /// What came of an effect.
  case replies([Reply])
}
