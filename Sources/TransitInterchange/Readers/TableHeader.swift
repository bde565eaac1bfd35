import TransitCore

/// The row that names a table's columns. Titles may stand above it, and records that look like it below.
struct TableHeader {
  /// How far down the header is looked for.
  private static let searchedRows: Int = 30

  /// Stands just after the header.
  let reader: CSV
  let line: Int
  let titles: [String]
  let fields: [SourceRecord.Field]
  /// How many rows with text stand above it.
  let rowsAbove: Int
  /// How many empty rows stand above it. Rows with the same count are one block.
  private let block: Int

  /// Tries each separator. With the right one, the header falls apart into more fields that we know.
  init(in bytes: [UInt8]) throws(TransitError) {
    var best: TableHeader?
    var failure: TransitError?
    for delimiter in [nil] + ",;\t|".utf8.map(Optional.init) {
      var rows: [TableHeader] = []
      do { try Self.read(CSV(bytes, delimiter: delimiter), into: &rows) } catch {
        if delimiter == UInt8(ascii: ",") { failure = error }
      }
      if let header = Self.choose(among: rows), header.score > best?.score ?? 0 { best = header }
    }
    guard let best else {
      throw failure
        ?? .invalid(
          "No column is called name, title or summary in the first \(Self.searchedRows) rows, and the file is not JSON."
        )
    }
    self = best
  }

  private init(_ row: CSV.Row, reader: CSV, rowsAbove: Int, block: Int) {
    self.reader = reader
    self.rowsAbove = rowsAbove
    self.block = block
    line = row.line
    titles = row.cells
    fields = row.cells.enumerated().map {
      SourceRecord.Field(named: $1.isBlank || $1.utf8.count > 200 ? "column \($0 + 1)" : $1)
    }
  }

  /// Up to its last cell with text.
  private var width: Int { (titles.lastIndex { !$0.isBlank } ?? 0) + 1 }
  private var filled: Int { titles.count { !$0.isBlank } }
  private var known: Int { Set(fields.filter(\.isKnown)).count }
  private var score: Int { 2 * known + (filled > 1 ? 1 : 0) }

  /// Reads the first rows that have text. Those before a broken one stay in `rows`.
  private static func read(_ start: CSV, into rows: inout [TableHeader]) throws(TransitError) {
    var reader = start
    var block = 0
    while rows.count < searchedRows, let row = try reader.next() {
      if row.cells.allSatisfy(\.isBlank) {
        block += 1
      } else {
        rows.append(TableHeader(row, reader: reader, rowsAbove: rows.count, block: block))
      }
    }
  }

  private static func choose(among rows: [TableHeader]) -> TableHeader? {
    var chosen: TableHeader?
    for row in rows where row.fields.contains(.name) && !rows[..<row.rowsAbove].contains(where: row.isRecord) {
      if chosen.map(row.supersedes) ?? true { chosen = row }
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
