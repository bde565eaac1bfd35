/// Why a file or a folder cannot be imported. An import is all or nothing, so no task has been added.
package enum ImportProblem: Equatable, Sendable {
  /// A line of the source. `file` is set only if the source is a folder.
  package struct Place: Equatable, Sendable {
    package let file: String?
    package let line: Int
    /// Tells the record from the others, if several share the line. For example, `card 2 (id "a1")`.
    package let record: String?

    package init(file: String? = nil, line: Int, record: String? = nil) {
      self.record = record
      self.file = file
      self.line = line
    }
  }

  /// A value of the source, and the first place where it occurs.
  package struct Occurrence: Equatable, Sendable {
    package let text: String
    package let place: Place

    package init(_ text: String, at place: Place) {
      self.text = text
      self.place = place
    }
  }

  /// The system would not read the source. `reason` is the system's own description.
  case unreadable(reason: String)
  case fileTooLarge, folderTooLarge
  case emptyFile
  /// The file is a spreadsheet or an archive.
  case notText
  case unknownEncoding(String)
  case noTasksInFolder(path: String)
  /// The source is a folder of Backlog.md, and the user named another format.
  case folderInAnotherFormat
  case markdownTooDeep, noListInMarkdown
  case orgMode, cannotUndoExport
  case newerExport(version: String)
  /// The user gave a meaning to a column that the file does not have.
  case noSuchColumn(String, known: [String])
  case conflictingDateOrders(dayFirst: Occurrence, monthFirst: Occurrence)
  case unknownStatuses([Occurrence])
  case invalidRecord(RecordProblem, at: Place)
  /// One file of a folder cannot be read.
  indirect case inFile(String, TransitError)

  var code: TransitError.Code {
    if case .unknownStatuses = self { return .invalidStatus }
    return .invalidInput
  }

  var remedy: Remedy? {
    switch self {
    case .unknownStatuses(let words): words.first.map { .mapStatus(example: $0.text) }
    case .invalidRecord(let problem, _): problem.remedy
    default: nil
    }
  }
}
