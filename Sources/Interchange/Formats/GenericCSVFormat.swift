/// A spreadsheet, or the CSV that Transit exports. Each column is read by its usual meaning.
struct GenericCSVFormat: TableFormat {
  let title: String = "CSV"
  let isGeneric: Bool = true

  /// Always nil: this format gets the tables that no other recognises.
  func confidence(inTitles titles: Set<String>) -> Confidence? { nil }

  func read(_ header: TableHeader, into file: inout SourceFile) throws {
    try file.readRows(under: header)
  }
}
