import TerminalKit
import TransitDomain

/// Where the parts of the board go on a screen of some size.
struct BoardLayout {
  let screen: Rect
  let showsSearch: Bool
  let hasOneLineCards: Bool

  var columnCount: Int {
    if screen.width >= 100 { return 5 }
    return screen.width >= PanelFrame.narrowWidth ? 3 : 1
  }

  /// The row under the top bar, which holds the tab strip whenever a column is hidden.
  var tabs: Rect { screen.rows(1) }

  /// Whether the columns have titles. A short screen with one column leaves them out, because the tabs repeat them.
  var showsTitles: Bool { columnCount > 1 || screen.height >= 16 }

  /// The area of each visible column, including its title and its bottom line.
  var columns: [Rect] {
    let top = columnCount < 5 && screen.height >= 24 ? 3 : 2
    let margin = screen.width > 110 ? 1 : 0
    return screen.inset(left: margin, top: top, right: margin, bottom: showsSearch ? 2 : 1).columns(columnCount)
  }

  /// Returns the part of a column that holds the cards.
  func cards(in column: Rect) -> Rect { column.inset(top: showsTitles ? 2 : 1, bottom: 1) }
}
