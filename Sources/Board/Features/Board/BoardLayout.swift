import TerminalKit
import TransitDomain

/// Where the parts of the board go on a screen of some size.
struct BoardLayout {
  let screen: Rect
  let hasOneLineCards: Bool

  var columnCount: Int {
    if screen.width >= 100 { return 5 }
    return screen.width >= PanelFrame.narrowWidth ? 3 : 1
  }

  /// The row that names the columns.
  var header: Rect { screen.rows(screen.height >= 28 ? 2 : 1) }

  /// The area that the columns share, from their titles to their bottom line. The row below it is for the search and messages.
  var body: Rect {
    let margin = screen.width > 110 ? 1 : 0
    return screen.inset(left: margin, top: header.y, right: margin, bottom: 2)
  }

  /// Returns the part of a column that holds the cards.
  func cards(in column: Rect) -> Rect { column.inset(top: 2, bottom: 1) }
}
