import TransitDomain

/// The row that names a table's columns. Titles may stand above it, and records that look like it below.
struct TableHeader {
  /// How far down the header is looked for.
  private static let searchedRows: Int = 30
  /// Columns are compared with each other only up to this many.
  private static let widest: Int = 2000

  /// Stands just after the header.
  let reader: CSV
  let line: Int
  let titles: [String]
  let columns: [SourceColumn]
  /// How many rows with text stand above it.
  let rowsAbove: Int
  /// How many empty rows stand above it. Rows with the same count are one block.
  private let block: Int

  /// Tries each separator. With the right one, the header falls apart into more fields that we know.
  init(in bytes: [UInt8], account: ImportAccount) throws(TransitError) {
    var readings: [[TableHeader]] = []
    var failure: TransitError?
    for delimiter in [nil] + ",;\t|".utf8.map(Optional.init) {
      var rows: [TableHeader] = []
      do { try Self.read(CSV(bytes, delimiter: delimiter), into: &rows, account: account) } catch {
        if delimiter == UInt8(ascii: ",") { failure = error }
      }
      readings.append(rows)
    }
    // A title such as "Item" names the tasks only where no row has a surer one.
    for rank in [SourceColumn.Rank.usual, .weak] {
      guard let best = readings.compactMap({ Self.choose(among: $0, named: rank) }).max(by: { $0.score < $1.score })
      else { continue }
      self = best
      return
    }
    let widest = readings.joined().max { $0.filled < $1.filled }
    throw failure ?? .noNameColumn(among: widest?.titles ?? [], line: widest?.line ?? 1)
  }

  private init(_ row: CSV.Row, reader: CSV, rowsAbove: Int, block: Int, account: ImportAccount) {
    self.reader = reader
    self.rowsAbove = rowsAbove
    self.block = block
    line = row.line
    titles = row.cells
    let named = row.cells.enumerated().map {
      account.column($1.isBlank || $1.utf8.count > 200 ? "column \($0 + 1)" : $1)
    }
    columns = named.count > Self.widest ? named : SourceColumn.settled(named)
  }

  /// How sure it is that the file is a table at all. A single column with a known title could be any list.
  var confidence: Confidence {
    if columns.count > 1 { return .likely }
    return line == 1 ? .possible : .unlikely
  }

  /// Up to its last cell with text.
  private var width: Int { (titles.lastIndex { !$0.isBlank } ?? 0) + 1 }
  private var filled: Int { titles.count { !$0.isBlank } }
  private var known: Int { Set(columns.map(\.field)).subtracting([.metadata]).count }
  private var score: Int { 2 * known + (filled > 1 ? 1 : 0) }

  /// Reads the first rows that have text. Those before a broken one stay in `rows`.
  private static func read(_ start: CSV, into rows: inout [TableHeader], account: ImportAccount) throws(TransitError) {
    var reader = start
    var block = 0
    while rows.count < searchedRows, let row = try reader.next() {
      if row.cells.allSatisfy(\.isBlank) {
        block += 1
      } else {
        rows.append(TableHeader(row, reader: reader, rowsAbove: rows.count, block: block, account: account))
      }
    }
  }

  private static func choose(among rows: [TableHeader], named rank: SourceColumn.Rank) -> TableHeader? {
    var chosen: TableHeader?
    for row in rows
    where row.columns.contains(where: { $0.field == .name && $0.rank <= rank })
      && !rows[..<row.rowsAbove].contains(where: row.isRecord)
    {
      // The last row of a file heads nothing.
      let isLast = row.rowsAbove == rows.count - 1 && rows.count < searchedRows
      if chosen.map({ !isLast && row.supersedes($0) }) ?? true { chosen = row }
    }
    return chosen
  }

  /// Whether this row reads better as a record under `earlier`, with a cell such as "Task" that merely looks like a title.
  private func isRecord(under earlier: TableHeader) -> Bool {
    guard earlier.filled > 1, earlier.width >= width else { return false }
    return earlier.known >= known || (earlier.block == block && 2 * known <= filled)
  }

  /// Whether `earlier` is a title such as "Summary", or a line of a form such as "Name,Orbit", above this row.
  private func supersedes(_ earlier: TableHeader) -> Bool {
    width > earlier.width ? known >= earlier.known : block > earlier.block && known > earlier.known
  }
}
