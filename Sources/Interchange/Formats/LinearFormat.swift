/// Linear's CSV export. A task without a project goes into one that is named after its team.
struct LinearFormat: TableFormat {
  let title: String = "Linear"
  let tracker: ImportFormat? = .linear

  func confidence(inTitles titles: Set<String>) -> Confidence? {
    titles.isSuperset(of: ["team", "cyclenumber"]) ? .certain : nil
  }

  func read(_ header: TableHeader, into file: inout SourceFile) throws {
    try file.readRows(under: header)
    for index in file.records.indices {
      let team = file.records[index].metadata["team"]
      file.records[index].fallbackProject = team
    }
  }
}
