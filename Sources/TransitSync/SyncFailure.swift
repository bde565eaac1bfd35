import TransitCore

/// Why a round did not finish. Its message holds no credentials.
package struct SyncFailure: Error, Equatable, Sendable {
  package enum Kind: String, Sendable {
    /// The remote cannot be reached, which passes by itself.
    case offline
    /// The remote answered, and would not let us in or take the push.
    case refused
    /// Anything else: a wrong address, damaged or newer data, no git.
    case failed
  }

  package let kind: Kind
  package let message: String

  package init(_ kind: Kind, _ message: String) {
    self.kind = kind
    self.message = RemoteAddress.redacted(message)
  }

  /// Sorts git's complaint about a fetch or a push, and puts it into words.
  init(gitErrors: String, remote: RemoteAddress) {
    let said = gitErrors.lowercased()
    func mentions(_ phrases: String...) -> Bool { phrases.contains { said.contains($0) } }
    let detail = " Git said: " + Self.essence(of: gitErrors)
    let isMissing = mentions(
      "does not appear to be a git repository", "not found", "not a git repository", "not exported")
    if remote.isLocal, isMissing {
      self.init(.offline, "Cannot reach \(remote): there is no git repository at that path now.")
    } else if mentions(
      "could not resolve", "unable to look up", "connection refused", "timed out", "is unreachable", "no route to host",
      "failed to connect", "couldn't connect", "unable to connect", "connection reset", "connection closed",
      "empty reply", "error: 50")
    {
      self.init(.offline, "Cannot reach \(remote).\(detail)")
    } else if mentions(
      "authentication failed", "could not read username", "could not read password", "permission denied (",
      "error: 401",
      "host key verification failed")
    {
      self.init(.refused, "\(remote) refused the credentials. Check that git can push there without a prompt.\(detail)")
    } else if isMissing, !mentions("access denied") {
      self.init(.failed, "There is no git repository at \(remote). Check the address.\(detail)")
    } else if mentions("denied", "read-only", "read only", "error: 403", "declined", "remote rejected", "not enabled") {
      self.init(.refused, "\(remote) refused access. It may be read-only for you.\(detail)")
    } else if mentions("hash algorithm", "mismatched algorithms") {
      self.init(.failed, "\(remote) uses SHA-256 object names. Transit needs a repository with git's usual SHA-1.")
    } else if mentions("hung up", "early eof", "could not read from remote") {
      self.init(.offline, "Lost the connection to \(remote).\(detail)")
    } else {
      self.init(.failed, "Cannot sync with \(remote).\(detail)")
    }
  }

  package var error: TransitError { .syncFailed(message) }

  /// Git's own words, without progress and advice.
  static func essence(of errors: String) -> String {
    let noise = [
      "hint:", "Please make sure", "and the repository", "To ", "Done", "Total ", "Delta ", "Enumerating",
      "error: failed to push some refs",
    ]
    // A push reports a rejected branch as "!", the commit and the reason, between tabs.
    let said = errors.split(whereSeparator: \.isNewline).map {
      $0.hasPrefix("!\t") ? $0.split(separator: "\t").last ?? $0 : $0
    }
    let lines = said.map(\.trimmed).filter { line in
      !line.isEmpty && !line.contains("% (") && !noise.contains(where: line.hasPrefix)
    }
    return String(RemoteAddress.redacted(lines.prefix(3).joined(separator: " ")).prefix(400))
  }
}
