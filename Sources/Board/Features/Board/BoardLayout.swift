import TerminalKit
import TransitDomain

/// Where the parts of the board go on a screen of some size.
struct BoardLayout {
  /// A card grows no wider than this at the cost of an empty column.
  private static let widestCard: Int = 48
  /// How much wider than its title an empty column is.
  private static let roomBesideTitle: Int = 14

  let screen: Rect
  let showsSearch: Bool
  let hasOneLineCards: Bool

  var columnCount: Int {
    if screen.width >= 100 { return 5 }
    return screen.width >= PanelFrame.narrowWidth ? 3 : 1
  }

  /// The row that names the columns.
  var header: Rect { screen.rows(screen.height >= 28 ? 2 : 1) }

  /// The area that the columns share, from their titles to their bottom line.
  var body: Rect {
    let margin = screen.width > 110 ? 1 : 0
    return screen.inset(left: margin, top: header.y, right: margin, bottom: showsSearch ? 2 : 1)
  }

  /// Returns the area of each visible column. An empty one keeps room for its heading, and gives the rest to the others.
  func frames(of columns: [Column], isBusy: (Column) -> Bool) -> [Rect] {
    let empty = columns.filter { !isBusy($0) }
    let busyCount = columns.count - empty.count
    guard busyCount > 0, !empty.isEmpty else { return body.columns(columns.count) }
    let total = body.width - (columns.count - 1)
    let share = total / columns.count
    func need(_ column: Column) -> Int { min(column.title.count + Self.roomBesideTitle, share - 1) }
    let left = total - empty.reduce(0) { $0 + need($1) }
    let busyWidth = min(left / busyCount, max(share, Self.widestCard))
    let spare = (left / busyCount - busyWidth) * busyCount / empty.count
    var rest = body
    return columns.map { column in
      let width = column == columns.last ? rest.width : isBusy(column) ? busyWidth : need(column) + spare
      defer { rest = rest.inset(left: width + 1) }
      return rest.inset(right: rest.width - width)
    }
  }

  /// Returns the part of a column that holds the cards.
  func cards(in column: Rect) -> Rect { column.inset(top: 2, bottom: 1) }
}
