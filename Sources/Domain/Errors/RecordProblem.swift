/// What is wrong with one record or line of a file to import. `ImportProblem.invalidRecord` adds the place.
package enum RecordProblem: Error, Equatable, Sendable {
  case invalidUTF8
  case notInEncoding(String)
  case unclosedQuote, textAfterQuote
  case tooManyCells(count: Int, inHeader: Int)
  /// `candidate` is a title that might be the name, and that is safe to offer as a part of a shell command.
  case noNameColumn(titles: [String], candidate: String?)
  /// `reason` is the JSON parser's own description.
  case invalidJSON(reason: String)
  case notAnObject
  case repeatedKey(String)
  case noFrontMatter
  /// The front matter or an exported change cannot be parsed. `reason` is the parser's own description.
  case malformed(reason: String)
  case invalidTodoistIndent(String)
  case unknownTodoistType(String)
  case ambiguousDate(String)
  /// `order` is the order of day, month and year that applies to the file, such as `dmy`.
  case notADate(String, order: String?)
  case repeatedID(earlierLine: Int)
  case noProject
  /// The record breaks a rule that applies to every task, such as a limit.
  indirect case refused(TransitError)

  var remedy: Remedy? {
    switch self {
    case .noNameColumn(_, let candidate): .mapNameColumn(example: candidate)
    case .invalidUTF8, .notInEncoding: .nameEncoding
    case .ambiguousDate: .giveDateOrder
    case .noProject: .nameImportProject
    default: nil
    }
  }
}
