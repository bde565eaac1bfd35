import TerminalKit
import TransitCore

/// Where the parts of the board go on a screen of some size.
struct BoardLayout {
  static let fiveColumnWidth: Int = 100
  static let threeColumnWidth: Int = 70

  let screen: Rect

  var columnCount: Int { screen.width >= Self.fiveColumnWidth ? 5 : screen.width >= Self.threeColumnWidth ? 3 : 1 }

  /// The row under the top bar, which holds the tab strip whenever a column is hidden.
  var tabs: Rect { screen.rows(1) }

  /// A short screen with tabs does without the column titles, since the tabs say the same.
  var showsTitles: Bool { columnCount > 1 || screen.height >= 16 }

  /// The row above the hints that holds the search.
  var searchRow: Rect { screen.rows(screen.height - 2).inset(x: 1) }

  /// The columns, from their titles down to their feet.
  func columns(searching: Bool) -> [Rect] {
    let top = columnCount < 5 && screen.height >= 24 ? 3 : 2
    return screen.inset(
      left: screen.width > 110 ? 1 : 0, top: top, right: screen.width > 110 ? 1 : 0, bottom: searching ? 2 : 1
    )
    .columns(columnCount)
  }

  /// The part of a column between its rule and its foot.
  func cards(in column: Rect) -> Rect { column.inset(top: showsTitles ? 2 : 1, bottom: 1) }
}
