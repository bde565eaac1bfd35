import TerminalKit

extension Int {
  /// This position among `count` after a movement key, or nil for any other action.
  func moved(by action: Action, count: Int, page: Int) -> Int? {
    let start = clamped(below: count)
    let target: Int? =
      switch action {
      case .up: start - 1
      case .down: start + 1
      case .pageUp: start - Swift.max(1, page)
      case .pageDown: start + Swift.max(1, page)
      case .top: 0
      case .bottom: count
      default: nil
      }
    return target?.clamped(below: count)
  }

  /// This selection in a list of `count` rows after any action.
  func selection(after action: Action, count: Int) -> Int {
    moved(by: action, count: count, page: 8) ?? clamped(below: count)
  }

  /// This scroll offset after a movement key, or nil for any other action.
  func scrolled(by action: Action, lines: Int, height: Int) -> Int? {
    moved(by: action, count: lines - height + 1, page: height - 1)
  }
}
