import TerminalKit
import TransitDomain

/// Where the parts of the board go on a screen of some size.
struct BoardLayout {
  /// An empty column keeps room for its title and its count.
  private static let narrowestColumn: Int = 15
  /// A card grows no wider than this at the cost of an empty column.
  private static let widestCard: Int = 48

  let screen: Rect
  let showsSearch: Bool
  let hasOneLineCards: Bool

  var columnCount: Int {
    if screen.width >= 100 { return 5 }
    return screen.width >= PanelFrame.narrowWidth ? 3 : 1
  }

  /// The row that names the columns.
  var header: Rect { screen.rows(screen.height >= 28 ? 2 : 1) }

  /// Returns the area of each visible column, from its title to its bottom line.
  /// - Parameter busy: For each visible column, whether it has cards. An empty one gives up width to the others.
  func columns(busy: [Bool]) -> [Rect] {
    let margin = screen.width > 110 ? 1 : 0
    let area = screen.inset(left: margin, top: header.y, right: margin, bottom: showsSearch ? 2 : 1)
    let busyCount = busy.count { $0 }
    guard busyCount > 0, busyCount < busy.count else { return area.columns(busy.count) }
    let total = area.width - (busy.count - 1)
    let emptyCount = busy.count - busyCount
    let widest = min(Self.widestCard, (total - emptyCount * Self.narrowestColumn) / busyCount)
    let busyWidth = max(total / busy.count, widest)
    let emptyWidth = (total - busyCount * busyWidth) / emptyCount
    var rest = area
    return busy.enumerated().map { index, isBusy in
      let width = index == busy.count - 1 ? rest.width : isBusy ? busyWidth : emptyWidth
      defer { rest = rest.inset(left: width + 1) }
      return rest.inset(right: rest.width - width)
    }
  }

  /// Returns the part of a column that holds the cards.
  func cards(in column: Rect) -> Rect { column.inset(top: 2, bottom: 1) }
}
