/// A path in a worktree that differs from the commit, or may differ, and whose contents a diff cannot show.
package struct Omission: Equatable, Sendable {
  package enum Reason: Sendable {
    case nestedRepository, editedSubmodule, filtered, tooLarge, tooMany, notDownloaded

    var note: String {
      switch self {
      case .nestedRepository: "A git repository of its own, which is not shown"
      case .editedSubmodule: "A submodule with uncommitted changes, which are not shown"
      case .filtered: "May have uncommitted changes. Transit does not run the git filter that could tell"
      case .tooLarge: "An uncommitted file of over 8 MiB, which is not shown"
      case .tooMany: "Not shown, because there are over 32 MiB of uncommitted files"
      case .notDownloaded: "Not shown, because this partial clone has not downloaded the file"
      }
    }
  }

  /// The size in bytes above which an uncommitted file is not read.
  package static let sizeLimit: Int = 8 << 20

  /// How many bytes of uncommitted files are read in all.
  package static let totalSizeLimit: Int = 32 << 20

  package let path: String
  package let reason: Reason

  package init(_ path: String, _ reason: Reason) {
    self.path = path
    self.reason = reason
  }
}
