/// A git repository, whichever of ssh, scp style or https spells it.
package struct RepositoryName: Equatable, Sendable {
  private let host: String
  /// `owner/name`.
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

  /// Whether the two may be one repository, with a shorthand or an ssh alias for a host.
  package func sharesPath(with other: RepositoryName) -> Bool { !path.isEmpty && path == other.path }
}
