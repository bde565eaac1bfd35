import SystemKit
import TransitDomain

/// A git URL or path that is safe to pass to git. Its description hides any credentials.
package struct RemoteAddress: Equatable, Sendable, CustomStringConvertible {
  package let url: String

  /// Validates an address that the user typed. A relative path is resolved against the current folder.
  package init(_ typed: String) throws(TransitError) {
    let text = typed.trimmed
    func refusal(_ flaw: SyncProblem.AddressFlaw) -> TransitError {
      .syncFailed(.invalidAddress(Self.redacted(text), flaw))
    }
    guard !text.isEmpty else { throw refusal(.blank) }
    guard !text.hasPrefix("-") else { throw refusal(.looksLikeOption) }
    guard !text.unicodeScalars.contains(where: { $0.value < 0x20 }) else {
      throw refusal(.controlCharacter)
    }
    if text.hasPrefix("~/") {
      url = Environment.homeDirectory + text.dropFirst()
    } else {
      url = text.prefix { $0 != "/" }.contains(":") ? text : FileSystem.absolute(text)
    }
  }

  var isLocal: Bool { url.hasPrefix("/") || url.hasPrefix("file://") }
  var isHTTP: Bool { url.hasPrefix("http://") || url.hasPrefix("https://") }

  /// The host, or nil if git does not reach this address by ssh.
  var sshHost: String? {
    let scheme = ["ssh://", "git+ssh://", "ssh+git://"].first(where: url.hasPrefix)
    guard scheme != nil || !(isLocal || url.contains("://") || url.contains("::")) else { return nil }
    return String(url.dropFirst(scheme?.count ?? 0).prefix { $0 != ":" && $0 != "/" })
  }

  package var description: String { Self.redacted(url) }

  /// Returns a URL without the credentials that `redacted` would hide.
  package static func withoutCredentials(_ url: String) -> String {
    var text = redacted(url)
    if let hidden = text.firstRange(of: "***@") { text.removeSubrange(hidden) }
    return text
  }

  /// Replaces the credentials of every URL in `text` with `***`. An ssh user name without a password is kept.
  package static func redacted(_ text: String) -> String {
    var result = ""
    var rest = Substring(text)
    while let scheme = rest.firstRange(of: "://") {
      result += rest[..<scheme.upperBound]
      rest = rest[scheme.upperBound...]
      let address = rest.prefix { !$0.isWhitespace }
      guard let at = address.lastIndex(of: "@"), !result.hasSuffix("file://") else { continue }
      if result.hasSuffix("ssh://"), !address[..<at].contains(":") { continue }
      result += "***"
      rest = rest[at...]
    }
    return result + rest
  }
}
