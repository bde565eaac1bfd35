import JSONKit
import SystemKit
import TransitDomain

/// What this machine has heard from GitHub. Every snapshot shows tasks with it.
package struct PullRequestFile: Equatable, Sendable {
  /// The news of each open pull request.
  package var news: [PullRequestNews] = []
  /// The hosts that gh has named for one of the user's checkouts. No other is asked, since gh may send it a token.
  package var hosts: [String] = []

  /// A file that cannot be read counts as empty, and GitHub is then asked again.
  package init(in places: Places) {
    guard let json = try? FileSystem.contents(of: places.pullRequests).map({ try JSON(parsing: $0) }),
      let saved = PullRequestFile(json: json)
    else { return }
    self = saved
  }

  package subscript(url: String) -> PullRequestNews? {
    get { news.first { $0.url == url } }
    set { news = news.filter { $0.url != url } + [newValue].compactMap { $0 } }
  }

  package func save(in places: Places) throws {
    guard self != PullRequestFile(in: places) else { return }
    try FileSystem.replace(places.pullRequests, durably: false) { try $0.write(json.line) }
  }
}

extension PullRequestFile: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    news = try stored("news", \.news)
    hosts = try stored("hosts", \.hosts)
  }
}
