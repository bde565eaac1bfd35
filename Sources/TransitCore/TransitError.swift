/// A refusal or failure, with the code that scripts see and a sentence for people.
package struct TransitError: Error, Equatable, CustomStringConvertible {
  package enum Code: String, CaseIterable, Sendable {
    case invalidInput = "INVALID_INPUT"
    case invalidStatus = "INVALID_STATUS"
    case invalidType = "INVALID_TYPE"
    case taskNotFound = "TASK_NOT_FOUND"
    case projectNotFound = "PROJECT_NOT_FOUND"
    case ambiguousProject = "AMBIGUOUS_PROJECT"
    case statusConflict = "STATUS_CONFLICT"
    case timeout = "TIMEOUT"
    case storeError = "STORE_ERROR"
    case syncError = "SYNC_ERROR"

    package var exitStatus: Int { self == .storeError || self == .syncError ? 3 : 1 }
  }

  /// The input that a form shows the error beside.
  package enum Field: Sendable { case name, description, color, repository, metadata, comment, project, remote }

  package let code: Code
  package let hint: String
  package let field: Field?

  package init(_ code: Code, _ hint: String, field: Field? = nil) {
    self.code = code
    self.hint = hint
    self.field = field
  }

  /// Anything that is not already one of ours comes from the files.
  package init(_ error: any Error) {
    self = error as? TransitError ?? TransitError(.storeError, String(describing: error).asSentence)
  }

  package static func invalid(_ hint: String, field: Field? = nil) -> TransitError {
    TransitError(.invalidInput, hint, field: field)
  }

  package var description: String { hint }
}
