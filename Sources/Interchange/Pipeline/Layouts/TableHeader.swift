import TransitDomain

/// The row that names a table's columns. It need not be the first: a sheet may have titles above it.
struct TableHeader {
  /// How many rows are searched for the header.
  private static let searchedRows: Int = 30
  /// The most columns that are resolved against each other, which takes quadratic time.
  private static let widest: Int = 2000

  /// A reader that is positioned just after the header.
  let reader: CSV
  let line: Int
  let titles: [String]
  let columns: [SourceColumn]
  /// The number of rows with text above the header.
  let rowsAbove: Int
  /// The number of empty rows above the header. Rows with the same number form one block.
  private let block: Int

  /// Finds the header and the separator. It tries each separator, and takes the one that gives the most known columns.
  init(in bytes: [UInt8], log: ImportLog) throws(TransitError) {
    var readings: [[TableHeader]] = []
    var failure: TransitError?
    for delimiter in [nil] + ",;\t|".utf8.map(Optional.init) {
      var rows: [TableHeader] = []
      do { try Self.read(CSV(bytes, delimiter: delimiter), into: &rows, log: log) } catch {
        if delimiter == UInt8(ascii: ",") { failure = error }
      }
      readings.append(rows)
    }
    // A vague title such as "Item" counts as the name only if no row has a clearer one.
    for rank in [SourceColumn.Rank.usual, .weak] {
      guard let best = readings.compactMap({ Self.choose(among: $0, named: rank) }).max(by: { $0.score < $1.score })
      else { continue }
      self = best
      return
    }
    let widest = readings.joined().max { $0.filled < $1.filled }
    throw failure ?? .noNameColumn(among: widest?.titles ?? [], line: widest?.line ?? 1)
  }

  private init(_ row: CSV.Row, reader: CSV, rowsAbove: Int, block: Int, log: ImportLog) {
    self.reader = reader
    self.rowsAbove = rowsAbove
    self.block = block
    line = row.line
    titles = row.cells
    let named = row.cells.enumerated().map {
      log.column($1.isBlank || $1.utf8.count > 200 ? "column \($0 + 1)" : $1)
    }
    columns = named.count > Self.widest ? named : SourceColumn.settled(named)
  }

  /// How sure it is that the file is a table at all. A single column with a known title could be any list.
  var confidence: Confidence {
    if columns.count > 1 { return .likely }
    return line == 1 ? .possible : .unlikely
  }

  func tooManyCells(in row: CSV.Row) -> TransitError {
    .invalidRecord(.tooManyCells(count: row.cells.count, inHeader: titles.count), line: row.line)
  }

  /// The number of cells up to the last one with text.
  private var width: Int { (titles.lastIndex { !$0.isBlank } ?? 0) + 1 }
  private var filled: Int { titles.count { !$0.isBlank } }
  private var known: Int { Set(columns.map(\.field)).subtracting([.metadata]).count }
  private var score: Int { 2 * known + (filled > 1 ? 1 : 0) }

  /// Adds the first rows that have text to `rows`. If a row is malformed, it throws and keeps those before it.
  private static func read(_ start: CSV, into rows: inout [TableHeader], log: ImportLog) throws(TransitError) {
    var reader = start
    var block = 0
    while rows.count < searchedRows, let row = try reader.next() {
      if row.cells.allSatisfy(\.isBlank) {
        block += 1
      } else {
        rows.append(TableHeader(row, reader: reader, rowsAbove: rows.count, block: block, log: log))
      }
    }
  }

  private static func choose(among rows: [TableHeader], named rank: SourceColumn.Rank) -> TableHeader? {
    var chosen: TableHeader?
    for row in rows
    where row.columns.contains(where: { $0.field == .name && $0.rank <= rank })
      && !rows[..<row.rowsAbove].contains(where: { row.isRecord(under: $0) || row.overflows($0, among: rows) })
    {
      // The last row of a file has no records below it, so it does not replace an earlier candidate.
      let isLast = row.rowsAbove == rows.count - 1 && rows.count < searchedRows
      if chosen.map({ !isLast && row.supersedes($0) }) ?? true { chosen = row }
    }
    return chosen
  }

  /// Returns whether this row is more likely a record under `earlier`, with a cell such as "Task" that only looks like
  /// a title.
  private func isRecord(under earlier: TableHeader) -> Bool {
    guard earlier.filled > 1, earlier.width >= width else { return false }
    return earlier.known >= known || (earlier.block == block && 2 * known <= filled)
  }

  /// Returns whether this row is a record under `earlier` that has too many cells, because a separator is not quoted.
  private func overflows(_ earlier: TableHeader, among rows: [TableHeader]) -> Bool {
    guard titles.count > earlier.titles.count, earlier.columns.contains(where: { $0.field == .name }) else {
      return false
    }
    if earlier.known > known { return true }
    let others = rows[(earlier.rowsAbove + 1)...].filter { $0.line != line && $0.block == block }
    return earlier.block == block && earlier.known == known
      && 2 * others.count { $0.titles.count == earlier.titles.count } > others.count
  }

  /// Returns whether this row is the real header, and `earlier` only a title such as "Summary" or a line such as
  /// "Name,Orbit".
  private func supersedes(_ earlier: TableHeader) -> Bool {
    width > earlier.width ? known >= earlier.known : block > earlier.block && known > earlier.known
  }
}
