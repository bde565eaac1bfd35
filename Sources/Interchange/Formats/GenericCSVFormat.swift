/// A spreadsheet, or the CSV that Transit exports. Each column is read by its usual meaning.
struct GenericCSVFormat: TableFormat {
  let title: String = "CSV"
  let isGeneric: Bool = true

  /// Always nil: this format gets the tables that no other recognises.
  func confidence(inTitles titles: Set<String>) -> Confidence? { nil }

  func read(_ header: TableHeader, into file: inout SourceFile) throws {
    try file.readRows(under: header)
    if endsWithTotals(file.records) {
      file.records.removeLast()
      file.log.skip("row of totals")
    }
  }

  /// Returns whether the last row is a sum: it says "Total", and lacks the details that all other rows have.
  private func endsWithTotals(_ records: [SourceRecord]) -> Bool {
    guard let last = records.last, records.count > 1 else { return false }
    let isNamedTotal = ["total", "totals", "grandtotal", "sum"].contains(Vocabularies.key(last[.name] ?? ""))
    return isNamedTotal && !last.hasDetails && records.dropLast().allSatisfy(\.hasDetails)
  }
}
