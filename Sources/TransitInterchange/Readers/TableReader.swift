import TransitCore

// Plain spreadsheets, and the CSV of Jira, Linear and Transit.
extension SourceFile {
  mutating func readTable(_ bytes: [UInt8], progress: (Int) -> Void) throws(TransitError) {
    let header = try TableHeader(in: bytes)
    if header.rowsAbove > 0 {
      notes.append("The header is on line \(header.line). Passed over \(header.rowsAbove.counting("row")) above it.")
    }
    let lowered = header.titles.map { $0.trimmed.lowercased() }
    let format = format ?? Self.format(ofTitles: lowered)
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

  private static func format(ofTitles titles: [String]) -> ImportFormat {
    if titles.contains("issue key") { return .jira }
    return titles.contains("team") && titles.contains("cycle number") ? .linear : .csv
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
}
