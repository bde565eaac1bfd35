/// Identifies a git repository by host and path, so that its ssh, scp-style and https URLs compare as equal.
package struct RepositoryName: Equatable, Sendable {
  private let host: String
  /// The path on the host, such as `owner/name`.
  private let path: String

  package init(_ url: String) {
    var rest = Substring(url.trimmed.lowercased())
    let scheme = rest.firstRange(of: "://")
    if let scheme { rest = rest[scheme.upperBound...] }
    if let at = rest.prefix(while: { $0 != "/" }).lastIndex(of: "@") { rest = rest[at...].dropFirst() }
    host = String(rest.prefix { $0 != "/" && $0 != ":" })
    let tail = scheme == nil ? rest.dropFirst(host.count + 1) : rest.drop { $0 != "/" }
    let joined = tail.split(separator: "/").joined(separator: "/")
    path = joined.hasSuffix(".git") ? String(joined.dropLast(4)) : joined
  }

  /// The last part of the path, in lower case.
  package var baseName: String { String(path.split(separator: "/").last ?? "") }

  /// The part before that, in lower case.
  package var owner: String? { path.split(separator: "/").dropLast().last.map(String.init) }

  /// Returns whether the paths match, ignoring the host, which may be a shorthand or an ssh alias.
  package func sharesPath(with other: RepositoryName) -> Bool { !path.isEmpty && path == other.path }
}
