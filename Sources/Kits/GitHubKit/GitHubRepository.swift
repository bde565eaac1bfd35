/// A repository on GitHub. Its parts hold only characters that are safe in an argument and in a path of the API.
package struct GitHubRepository: Hashable, Sendable {
  package let url: String
  package let host: String
  package let owner: String
  package let name: String

  /// Reads an address such as `https://github.com/me/orbit`.
  init?(_ url: String) {
    let parts = url.split(separator: "/").map(String.init)
    guard parts.count == 4, ["https:", "http:"].contains(parts[0]), parts.dropFirst().allSatisfy(Self.isName),
      !parts[1].hasPrefix("-")
    else { return nil }
    (self.url, host, owner, name) = (url, parts[1], parts[2], parts[3])
  }

  package var path: String { owner + "/" + name }

  private static func isName(_ part: String) -> Bool {
    part != ".." && part.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_.".contains($0)) }
  }
}

package struct PullRequestAddress: Hashable, Sendable {
  package let url: String
  package let repository: GitHubRepository
  package let number: Int

  /// Reads an address such as `https://github.com/me/orbit/pull/7`.
  package init?(_ url: String) {
    let parts = url.split(separator: "/", omittingEmptySubsequences: false)
    guard parts.count == 7, parts[5] == "pull", let number = Int32(parts[6]), number > 0,
      let repository = GitHubRepository(parts.prefix(5).joined(separator: "/"))
    else { return nil }
    (self.url, self.repository, self.number) = (url, repository, Int(number))
  }
}
