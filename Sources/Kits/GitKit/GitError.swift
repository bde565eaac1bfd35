import SystemKit

/// Why git did not do or answer something. It never stands for the answer "no".
package enum GitError: Error, CustomStringConvertible {
  /// Git is not installed, or the system would not start it.
  case cannotRun(SystemError)
  case timedOut(folder: String, after: Duration)
  /// Git exited with a status other than 0. `errors` is its standard error.
  case failed(folder: String, status: Int, errors: String)

  private static let progress: [String] = [
    "Enumerating objects", "Counting objects", "Delta compression", "Compressing objects", "Writing objects",
    "Receiving objects", "Resolving deltas", "Unpacking objects", "Updating files", "Total ",
  ]

  package var description: String {
    switch self {
    case .cannotRun: words
    case .timedOut(let folder, _), .failed(let folder, _, _): "git failed in \(folder): \(words)"
    }
  }

  /// What git and the programs that it ran have said, without its reports of progress.
  package var words: String {
    switch self {
    case .cannotRun(let error): return error.description
    case .timedOut(_, let limit): return "it said nothing for \(limit.components.seconds) seconds"
    case .failed(_, let status, let errors):
      let lines = errors.split(whereSeparator: \.isNewline).filter { line in
        let own = line.dropFirst(line.hasPrefix("remote: ") ? "remote: ".count : 0)
        return !own.allSatisfy(\.isWhitespace) && !line.hasPrefix("hint:")
          && !Self.progress.contains(where: own.hasPrefix)
      }
      let trimmed = lines.map { String($0.reversed().drop(while: \.isWhitespace).reversed()) }
      return lines.isEmpty ? "it ended with status \(status)" : trimmed.joined(separator: "\n")
    }
  }

  /// Whether the command might succeed if it could ask the user for a passphrase or a password.
  package var wantsTerminal: Bool {
    mentions(
      "failed to write commit object", "failed to sign", "passphrase", "terminal prompts disabled", "/dev/tty",
      "Permission denied (publickey", "Permission denied, please", "Host key verification failed")
  }

  func mentions(_ phrases: String...) -> Bool {
    guard case .failed(_, _, let errors) = self else { return false }
    return phrases.contains { errors.contains($0) }
  }
}
