import SystemKit
import TransitDomain

// Shorter ways to build the import errors that are thrown in many places.
extension TransitError {
  /// - Parameter file: Set only if the source is a folder.
  static func invalidRecord(_ problem: RecordProblem, file: String? = nil, line: Int) -> TransitError {
    .importFailed(.invalidRecord(problem, at: ImportProblem.Place(file: file, line: line)))
  }

  static func unreadableSource(_ error: SystemError) -> TransitError {
    .importFailed(.unreadable(reason: error.description))
  }

  /// - Parameter titles: The columns or keys that the record has.
  static func noNameColumn(among titles: [String], line: Int) -> TransitError {
    let names = titles.filter { !$0.isBlank }.map(\.trimmed)
    // The user may paste the candidate into a shell, so it must be safe between double quotes.
    let candidate = names.first {
      SourceColumn($0).field == .metadata && $0.count <= 60
        && $0.allSatisfy { $0.isLetter || $0.isNumber || " _-.".contains($0) }
    }
    return invalidRecord(.noNameColumn(titles: names, candidate: candidate), line: line)
  }
}
