import JSONKit
import TransitDomain

extension SourceFile {
  /// Makes a record of each row under a table's header.
  /// - Parameters:
  ///   - knownColumns: The titles by which the format means something other than usual, by their metadata keys.
  ///   - observe: Called with the cells of each row that becomes a record.
  mutating func readRows(
    under header: TableHeader, knowing knownColumns: [String: SourceField] = [:], observe: ([String]) -> Void = { _ in }
  ) throws(TransitError) {
    if header.rowsAbove > 0 {
      log.note("The header is on line \(header.line). Skipped \(header.rowsAbove.counting("row")) above it.")
    }
    let rows = RowReader(header, knowing: knownColumns, log: log)
    var reader = header.reader
    var spare = SpareCells(under: header)
    while let row = try reader.next() {
      reportProgress(reader.offset)
      // Skip empty rows, and the row of dashes under the header of a Markdown table.
      guard !row.cells.allSatisfy({ $0.utf8.allSatisfy(" \t-:".utf8.contains) || $0.isBlank }) else { continue }
      guard row.cells.dropFirst(header.titles.count).allSatisfy(\.isBlank) else { throw header.tooManyCells(in: row) }
      spare.add(row)
      guard header.titles.count == 1 || row.cells != header.titles else {
        log.skip("repeated header")
        continue
      }
      observe(row.cells)
      records.append(rows.record(of: row))
    }
    if let row = spare.shiftedRow { throw header.tooManyCells(in: row) }
    if endsWithTotals {
      records.removeLast()
      log.skip("row of totals")
    }
  }

  /// Whether the last row is a sum: it says "Total", and lacks the details that all other rows have.
  private var endsWithTotals: Bool {
    guard var last = records.last, records.count > 1, let title = last[.name] ?? last[.id] else { return false }
    // The sheet may have added up the ids too.
    last[.id] = nil
    let isNamedTotal = ["total", "totals", "grandtotal", "sum"].contains(Vocabularies.key(title))
    return isNamedTotal && !last.hasDetails && records.dropLast().allSatisfy(\.hasDetails)
  }
}

/// Converts the rows under one header to records.
private struct RowReader {
  private let log: ImportLog
  /// The columns and their positions, with the most certain first.
  private let columns: [(index: Int, column: SourceColumn)]
  private let formerColumns: [(index: Int, field: SourceField)]
  /// Whether the file has a space after each separator, as its header shows.
  private let isSpaced: Bool

  init(_ header: TableHeader, knowing known: [String: SourceField], log: ImportLog) {
    self.log = log
    let titles = header.titles
    columns = header.columns.enumerated().map { index, column in
      (index, known[column.key].map { log.column(column.title, usually: $0) } ?? column)
    }.sorted { $0.column.rank < $1.column.rank }
    let lowered = titles.map { $0.trimmed.lowercased() }
    let name = ["title", "name", "summary"].lazy.compactMap(lowered.firstIndex).first
    formerColumns =
      (name.map { [($0, .name)] } ?? [])
      + titles.indices.compactMap { index in FormerIdentity.field(titled: titles[index]).map { (index, $0) } }
    isSpaced = titles.count > 1 && titles.dropFirst().allSatisfy { $0.hasPrefix(" ") }
  }

  func record(of row: CSV.Row) -> SourceRecord {
    let cells = isSpaced ? row.cells.map { $0.hasPrefix(" ") ? String($0.dropFirst()) : $0 } : row.cells
    var record = SourceRecord(line: row.line, log: log)
    for (index, column) in columns where index < cells.count {
      if let json = Self.structure(in: cells[index], for: column) {
        record.add(json, to: column)
      } else {
        record.add(cells[index], to: column)
      }
    }
    var former = FormerIdentity()
    for (index, field) in formerColumns where index < cells.count { former.offer(cells[index], as: field) }
    record.former = former
    return record
  }

  /// Parses a cell that holds JSON: an object for metadata, or an array for comments or subtasks.
  private static func structure(in cell: String, for column: SourceColumn) -> JSON? {
    let isList = (column.field == .comments || column.field == .checklist) && cell.hasPrefix("[")
    guard isList || (column.key == "metadata" && cell.hasPrefix("{")) else { return nil }
    return try? JSON(parsing: cell)
  }
}
