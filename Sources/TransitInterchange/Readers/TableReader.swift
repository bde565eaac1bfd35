import TransitCore

// Plain spreadsheets, and the CSV of Jira, Linear and Transit.
extension SourceFile {
  private struct Header {
    /// Stands just after the header.
    let reader: CSV
    let titles: [String]
    let fields: [SourceRecord.Field]

    var width: Int { titles.count { !$0.isBlank } }

    /// With the right separator, the row falls apart into more fields that we know.
    var score: Int { 2 * Set(fields.filter(\.isKnown)).count + (width > 1 ? 1 : 0) }
  }

  /// How far down the header is looked for.
  private static let headerRows: Int = 30

  mutating func readTable(_ bytes: [UInt8], progress: (Int) -> Void) throws(TransitError) {
    let header = try Self.findHeader(in: bytes)
    let lowered = header.titles.map { $0.trimmed.lowercased() }
    let guess: ImportFormat =
      lowered.contains("issue key")
      ? .jira : lowered.contains("team") && lowered.contains("cycle number") ? .linear : .csv
    let format = format ?? guess
    self.format = format
    // Where several columns could be the name, the others go to the metadata.
    let nameColumn = ["title", "name", "summary"].lazy.compactMap(lowered.firstIndex).first ?? .max
    // A file that is typed with a space after each separator shows it in its header.
    let isSpaced = header.titles.count > 1 && header.titles.dropFirst().allSatisfy { $0.hasPrefix(" ") }
    var reader = header.reader
    while let row = try reader.next() {
      progress(reader.offset)
      // Nor is the rule under the header of a Markdown table a record.
      guard !row.cells.allSatisfy({ $0.utf8.allSatisfy(" \t-:".utf8.contains) || $0.isBlank }) else { continue }
      guard row.cells.dropFirst(header.titles.count).allSatisfy(\.isBlank) else {
        throw .broken(
          line: row.line,
          "it has \(row.cells.count) cells, and the header has \(header.titles.count); quote a cell that holds the separator"
        )
      }
      guard header.titles.count == 1 || row.cells != header.titles else {
        skip("repeated header")
        continue
      }
      var record = SourceRecord(line: row.line, format: format)
      if nameColumn < row.cells.count { record[.name] = row.cells[nameColumn] }
      for index in header.fields.indices where index < row.cells.count {
        let cell = row.cells[index]
        record.add(
          isSpaced && cell.hasPrefix(" ") ? String(cell.dropFirst()) : cell, as: header.fields[index],
          titled: header.titles[index])
      }
      if format == .jira { Self.applyJira(to: &record) }
      if format == .linear { record.fallbackProject = record[.extra("team")] }
      records.append(record)
    }
    dropTotalRow()
  }

  /// A last row that says "Total" and has none of the details that all other rows have is a sum, not a task.
  private mutating func dropTotalRow() {
    guard let last = records.last,
      ["total", "totals", "grandtotal", "sum"].contains(Vocabularies.key(last[.name] ?? "")),
      !last.hasDetails, records.count > 1, records.dropLast().allSatisfy(\.hasDetails)
    else { return }
    records.removeLast()
    skip("row of totals")
  }

  /// Jira's statuses are each site's own, while its resolutions and status categories mean the same everywhere.
  private static func applyJira(to record: inout SourceRecord) {
    let named = record[.status].flatMap(Vocabularies.status)
    if record[.extra("resolution")].flatMap(Vocabularies.status) == .abandoned {
      record.status = .abandoned
    } else if named == nil {
      record.status = record[.extra("status category")].flatMap(Vocabularies.status)
    }
  }

  /// Tries each separator on the first rows. The header is the first of the widest rows that have a name column:
  /// a title such as "Summary" above it is narrower, and a task of that name below it is no wider.
  private static func findHeader(in bytes: [UInt8]) throws(TransitError) -> Header {
    var best: Header?
    var failure: TransitError?
    for delimiter in [nil] + ",;\t|".utf8.map(Optional.init) {
      var reader = CSV(bytes, delimiter: delimiter)
      var (remaining, widest): (Int, Header?) = (headerRows, nil)
      while remaining > 0 {
        let next: CSV.Row?
        do { next = try reader.next() } catch {
          if delimiter == UInt8(ascii: ",") { failure = error }
          break
        }
        guard let row = next else { break }
        if !row.cells.allSatisfy(\.isBlank) { remaining -= 1 }
        let fields = row.cells.enumerated().map {
          SourceRecord.Field(named: $1.isBlank || $1.utf8.count > 200 ? "column \($0 + 1)" : $1)
        }
        let header = Header(reader: reader, titles: row.cells, fields: fields)
        if fields.contains(.name), header.width > widest?.width ?? 0 { widest = header }
      }
      if let widest, widest.score > best?.score ?? 0 { best = widest }
    }
    guard let best else {
      throw failure
        ?? .invalid(
          "No column is called name, title or summary in the first \(headerRows) rows, and the file is not JSON.")
    }
    return best
  }
}
