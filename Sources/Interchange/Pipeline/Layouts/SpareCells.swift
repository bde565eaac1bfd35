import TransitDomain

/// Tells rows that only end in spare empty cells from one in which an unquoted separator has pushed an empty cell past the
/// end. Programs add spare cells to all rows of a kind, while a stray separator leaves signs.
struct SpareCells {
  private let columnCount: Int
  private let isSpaced: Bool
  /// For each length of row that is wider than the header, the first such row and how many there are.
  private var wide: [Int: (first: CSV.Row, count: Int)] = [:]
  private var hasOrdinaryRow: Bool = false
  private var firstWithLeadingSpace: CSV.Row?
  private var firstReachingLastColumn: CSV.Row?
  private var isLastColumnUsed: Bool = false

  init(under header: TableHeader) {
    columnCount = header.titles.count
    isSpaced = header.titles.dropFirst().contains { $0.hasPrefix(" ") }
  }

  mutating func add(_ row: CSV.Row) {
    let reachesLastColumn = row.cells.dropFirst(columnCount - 1).first?.isBlank == false
    guard row.cells.count > columnCount else {
      hasOrdinaryRow = true
      isLastColumnUsed = isLastColumnUsed || reachesLastColumn
      return
    }
    wide[row.cells.count, default: (row, 0)].count += 1
    if reachesLastColumn { firstReachingLastColumn = firstReachingLastColumn ?? row }
    if !isSpaced, row.cells.dropFirst().contains(where: { $0.hasPrefix(" ") && !$0.isBlank }) {
      firstWithLeadingSpace = firstWithLeadingSpace ?? row
    }
  }

  /// A row that is likely to be shifted, or nil if the spare cells are harmless.
  var shiftedRow: CSV.Row? {
    guard let widest = wide.max(by: { $0.key < $1.key })?.value else { return nil }
    if widest.count == 1 || wide.count > 1 { return widest.first }
    guard hasOrdinaryRow else { return nil }
    return firstWithLeadingSpace ?? (isLastColumnUsed ? nil : firstReachingLastColumn)
  }
}
