import TransitDomain

/// The error output of a failed git command, including what the server said. It classifies the failure.
struct GitErrorOutput {
  /// Prefixes of lines that only show progress or advice.
  private static let noise: [String] = [
    "hint:", "Please make sure", "and the repository", "To ", "Done", "Total ", "Delta ", "Enumerating", "From ",
    "error: failed to push some refs", "Warning: Permanently added", "git config --global",
  ]
  /// Phrases that git prints for any connection that ends early, whatever the cause.
  private static let hangUps: [String] = [
    "could not read from remote", "hung up", "early eof", "unexpected disconnect", "index-pack",
    "bytes of body are still",
  ]

  private let lowercased: String
  private let lines: [String]

  init(_ errors: String) {
    lowercased = errors.lowercased()
    // A push reports a rejected branch as "!", the commit and the reason, separated by tabs.
    let said = errors.split(whereSeparator: \.isNewline).map {
      $0.hasPrefix("!\t") ? $0.split(separator: "\t").last ?? $0 : $0
    }
    lines = said.map(\.trimmed).filter { line in
      let words = line.dropFirst(["remote:", "error:"].first(where: line.hasPrefix)?.count ?? 0).trimmed
      return words.contains(where: \.isLetter) && !words.contains("% (")
        && !Self.noise.contains { words.hasPrefix($0) || line.hasPrefix($0) }
    }
  }

  /// The first few meaningful lines, without credentials, progress, advice or the rulers that some servers print.
  var summary: String { String(RemoteAddress.redacted(lines.prefix(6).joined(separator: " ")).prefix(600)) }

  var isAboutSpace: Bool { mentions("no space left", "quota exceeded", "out of diskspace") }
  var isAboutHash: Bool {
    mentions(
      "hash algorithm", "mismatched algorithms", "repository's object format", "unexpected capabilities^{}")
  }

  /// Whether a push may have failed only because another machine pushed first.
  var mayBeRace: Bool {
    mentions("[rejected]", "cannot lock ref", "failed to update ref", "incorrect old value", "reference already exists")
      && !mentions("permission denied", "exists; cannot create") && !isAboutSpace
  }

  func mentions(_ phrases: String...) -> Bool { phrases.contains(where: lowercased.contains) }

  /// Classifies a failed fetch or push. A reason from the server takes priority over the way the connection ended.
  func failure(of remote: RemoteAddress) -> SyncFailure {
    func failure(_ kind: SyncFailure.Kind, _ diagnosis: SyncProblem.Diagnosis) -> SyncFailure {
      SyncFailure(kind, .remoteFailed(diagnosis, remote: remote.description, gitOutput: summary))
    }
    let isMissing = mentions(
      "does not appear to be a git repository", "not found", "not a git repository", "not exported")
    if remote.isLocal, isMissing, !mentions("dubious ownership") {
      return SyncFailure(.offline, .localRemoteMissing(path: remote.description))
    }
    if isAboutSpace { return failure(.failed, .diskFull) }
    if mentions("error: 429", "http 429", "too many requests", "rate limit") {
      return failure(.barred, .rateLimited)
    }
    if isAboutCredentials {
      return failure(.barred, .credentialsRefused)
    }
    if isAboutNetwork { return failure(.offline, .unreachable) }
    if isMissing, !mentions("access denied", "dubious ownership") {
      return failure(.failed, .noRepository)
    }
    if mentions("exists; cannot create") {
      return failure(
        .refused, .branchNameTaken)
    }
    if mentions("unpacker error", "unpack failed") {
      return failure(
        .refused, .cannotStorePush)
    }
    if mentions("denied", "read-only", "read only", "error: 403", "declined", "remote rejected", "not enabled") {
      return failure(.refused, .accessDenied)
    }
    guard Self.hangUps.contains(where: lowercased.contains) else {
      return failure(.failed, .unknown)
    }
    let givesReason = lines.contains { !Self.hangUps.contains(where: $0.lowercased().contains) }
    return givesReason
      ? failure(.refused, .refused) : failure(.offline, .connectionLost)
  }

  var isAboutCredentials: Bool {
    mentions(
      "authentication fail", "could not read username", "could not read password", "permission denied (", "error: 401",
      "host key verification failed")
  }

  private var isAboutNetwork: Bool {
    mentions(
      "could not resolve", "unable to look up", "connection refused", "timed out", "is unreachable", "no route to host",
      "failed to connect", "couldn't connect", "unable to connect", "connection reset", "connection closed",
      "empty reply",
      "error: 50", "http 50", "broken pipe", "closed by remote host", "not responding", "rpc failed; curl")
  }
}
