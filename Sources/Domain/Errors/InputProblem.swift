/// A rule that the input breaks. Scripts see each of these as `INVALID_INPUT`.
package enum InputProblem: Equatable, Sendable {
  /// The noun says which text it is, such as "name" or "milestone".
  case blank(String, field: TransitError.Field?)
  case tooLong(String, limit: Limits.Bound, field: TransitError.Field?)
  case metadataValueTooLong(key: String)
  case tooManyMetadataPairs(Int)
  case repeatedMetadataKey(String)
  case notAColor(String)
  case projectNameTaken(String, isArchived: Bool)
  case notATaskReference(String)
  case severalTasksFit(String, ids: [UUID])
  case noSuchItem(position: Int, count: Int)
  case periodEndsBeforeItStarts(first: Day, last: Day)

  case blankQuery
  /// A link would close a circle. The tasks are listed from one task round to itself.
  case cycle([String])
  case missingQueryValue
  case notAQueryKey(String, meant: String)
  case nameNotInUse(NamesInUse.Kind, String, known: [String])

  case notAStartingStatus(Status)
  case tooManyChoices(Int)
  case tooManySteps(Int)
  case stepsWithoutSpec
  case stepsOfAStep
  case stepsNotJSON(reason: String)
  case noSuchFile(String)
  case specWithoutHandoff
  case fileNotUTF8(String)
  /// The user has not confirmed a deletion after this warning.
  case notConfirmed(String)
  case answerWithoutText
  case sendBackWithoutNote

  case noSuchFolder(String)
  case fileExists(String)
  /// An exported task names a project that is neither in the file nor in the store.
  case exportLacksProject(task: String)
  /// A change from elsewhere has a number or a clock so high that none could follow it.
  case changeOutOfRange(UUID)

  var field: TransitError.Field? {
    switch self {
    case .blank(_, let field), .tooLong(_, _, let field): field
    case .metadataValueTooLong, .tooManyMetadataPairs, .repeatedMetadataKey: .metadata
    case .notAColor: .color
    case .projectNameTaken: .name
    case .answerWithoutText, .sendBackWithoutNote: .comment
    default: nil
    }
  }
}
