/// A path in a worktree that differs from the commit, or may differ, and whose contents a diff cannot show.
package struct Omission: Equatable, Sendable {
  package enum Reason: Sendable {
    case nestedRepository, editedSubmodule, filtered, tooLarge

    var note: String {
      switch self {
      case .nestedRepository: "A git repository of its own, which is not shown"
      case .editedSubmodule: "A submodule with uncommitted changes, which are not shown"
      case .filtered: "May have uncommitted changes. Transit does not run the git filter that could tell"
      case .tooLarge: "An uncommitted file of over 8 MiB, which is not shown"
      }
    }
  }

  /// The size in bytes above which an uncommitted file is not read.
  package static let sizeLimit: Int = 8 << 20

  package let path: String
  package let reason: Reason

  package init(_ path: String, _ reason: Reason) {
    self.path = path
    self.reason = reason
  }
}
