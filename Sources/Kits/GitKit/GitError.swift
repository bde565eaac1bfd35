import SystemKit

/// Why a git command that had to succeed did not.
package enum GitError: Error, CustomStringConvertible {
  /// Git is not installed, or the system would not start it.
  case cannotRun(SystemError)
  case timedOut(folder: String, after: Duration)
  /// Git exited with a status other than 0. `errors` is its standard error.
  case failed(folder: String, status: Int, errors: String)

  package var description: String {
    switch self {
    case .cannotRun(let error):
      return error.description
    case .timedOut(let folder, let timeout):
      return "git failed in \(folder): it took over \(timeout.components.seconds) seconds"
    case .failed(let folder, _, let errors):
      let lastLine = errors.split(whereSeparator: \.isNewline).last { !$0.allSatisfy(\.isWhitespace) }
      return "git failed in \(folder): \(lastLine ?? "")"
    }
  }
}
