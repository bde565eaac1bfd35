import SystemKit

/// Why gh did not do or answer something.
package enum GitHubError: Error, Equatable, Sendable {
  case notInstalled, notLoggedIn, notGitHub, rateLimited, unreadable
  /// The network or the server has failed. The text is gh's, as in the next case.
  case unreachable(String)
  case refused(String)

  init(_ result: ChildProcess.Result) {
    let words = result.errors.split(whereSeparator: \.isNewline).prefix(3).joined(separator: " ").trimmingPrefix("gh: ")
    func mentions(_ phrases: String...) -> Bool { phrases.contains(where: result.errors.contains) }
    if result.timedOut {
      self = .unreachable("it did not answer for a minute")
    } else if mentions("none of the git remotes", "no git remotes") {
      self = .notGitHub
    } else if result.status == 4 || mentions("HTTP 401") {
      self = .notLoggedIn
    } else if mentions("rate limit") {
      self = .rateLimited
    } else if mentions("HTTP 5", "error connecting", "dial ", "EOF", "connection reset") {
      self = .unreachable(String(words.prefix(300)))
    } else {
      self = .refused(String(words.prefix(300)))
    }
  }

  /// Whole sentences for the user.
  package var message: String {
    switch self {
    case .notInstalled: "Pull requests need gh, GitHub's command line, which is not installed."
    case .notLoggedIn: "gh is not logged in to GitHub. Run `gh auth login`."
    case .notGitHub:
      "gh finds no GitHub repository among the remotes of this checkout. For another host, use merge: {run: COMMAND}."
    case .rateLimited: "Your account has reached GitHub's rate limit. Try again later."
    case .unreadable: "gh gave an answer that Transit cannot read."
    case .unreachable(let words): "GitHub could not be reached (\(words))."
    case .refused(let words): "GitHub has refused (\(words))."
    }
  }
}
