/// What kind of work a task is.
package enum TaskType: String, Vocabulary {
  case bug, feature, chore, research, documentation

  package static let noun: String = "type"
  package static let errorCode: TransitError.Code = .invalidType

  /// The type of a task for which nobody chose one.
  package static let standard: TaskType = .feature

  /// The name that cards and forms show.
  package var shortName: String { self == .documentation ? "docs" : rawValue }
  package var aliases: [String] { [shortName] }
}
