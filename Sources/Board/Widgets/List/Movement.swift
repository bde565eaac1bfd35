import TerminalKit

/// A move through a list or a document.
enum Movement: Sendable {
  case steps(Int)
  case pages(Int)
  case halfPages(Int)
  case top, bottom

  static let defaultPageSize: Int = 8

  /// Returns the position after the move, in a list of `count` items.
  func position(from position: Int, count: Int, page: Int = Movement.defaultPageSize) -> Int {
    let start = position.clamped(below: count)
    let target =
      switch self {
      case .steps(let steps): start + steps
      case .pages(let pages): start + pages * max(1, page)
      case .halfPages(let halves): start + halves * max(1, page / 2)
      case .top: 0
      case .bottom: count
      }
    return target.clamped(below: count)
  }

  /// Returns the scroll offset after the move, in a window of `height` rows.
  func scroll(from offset: Int, lines: Int, height: Int) -> Int {
    position(from: offset, count: lines - height + 1, page: height - 1)
  }
}

extension Int {
  /// Returns this position moved by `step` in a list of `count` items, wrapping around at both ends.
  func cycled(by step: Int, count: Int) -> Int { ((self + step) % count + count) % count }
}
