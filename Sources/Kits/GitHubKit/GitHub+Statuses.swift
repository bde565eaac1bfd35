import JSONKit
import SystemKit

extension GitHub {
  /// What GitHub says of some pull requests.
  package struct Answer: Sendable {
    package var statuses: [PullRequestAddress: Result<PullRequestStatus, GitHubError>] = [:]
    /// The percentage of this hour's requests that the account has left, if GitHub says.
    package var budgetLeft: Int?
  }

  /// The most pages of checks that are read for one pull request.
  private static let pageLimit: Int = 10

  private static let checksFragment: String = """
    fragment Checks on StatusCheckRollupContextConnection {
      pageInfo { hasNextPage endCursor }
      nodes {
        __typename
        ... on CheckRun {
          name conclusion databaseId checkSuite { workflowRun { event workflow { name } } }
        }
        ... on StatusContext { context state }
      }
    }
    """

  private static let statusFragment: String = """
    fragment Status on PullRequest {
      id state isDraft headRefOid baseRefName mergeable mergeStateStatus reviewDecision totalCommentsCount
      mergeCommit { oid }
      commits(last: 1) { nodes { commit { oid statusCheckRollup { contexts(first: 100) { ...Checks } } } } }
      latestReviews(last: 30) {
        pageInfo { hasPreviousPage } nodes { id state body viewerDidAuthor author { __typename login } }
      }
      comments(last: 50) { pageInfo { hasPreviousPage } nodes { id body viewerDidAuthor author { __typename login } } }
      reviewThreads(last: 25) {
        pageInfo { hasPreviousPage }
        nodes {
          isResolved path line diffSide
          comments(last: 10) { pageInfo { hasPreviousPage } nodes { id body diffHunk viewerDidAuthor author { login } } }
        }
      }
    }
    """

  /// Asks about all the pull requests in one request. One that GitHub cannot find does not hide the others.
  /// Precondition: they are on one host.
  package func statuses(of addresses: [PullRequestAddress], on host: String) throws(GitHubError) -> Answer {
    let aliases = addresses.enumerated().map { index, address in
      "p\(index): \(address.repositoryField) { squashMergeAllowed mergeCommitAllowed rebaseMergeAllowed "
        + "pullRequest(number: \(address.number)) { ...Status } }"
    }
    let query = ["query TransitStatus {", "rateLimit { limit remaining }"] + aliases + ["}"]
    let result = try send((query + [Self.statusFragment, Self.checksFragment]).joined(separator: "\n"), [:], to: host)
    // If one alias fails, gh exits with 1 and still prints the others.
    let json = try Self.json(in: result)
    guard json["data"].object != nil else { throw GitHubError(result) }
    var answer = Answer()
    if let limit = json["data"]["rateLimit"]["limit"].int, let left = json["data"]["rateLimit"]["remaining"].int,
      limit > 0
    {
      answer.budgetLeft = left * 100 / limit
    }
    for (index, address) in addresses.enumerated() {
      let alias = "p\(index)"
      // A part that has failed is null, and would look like no checks or no comments.
      let error = json["errors"].array?.first { [nil, .string(alias)].contains($0["path"].array?.first) }
      answer.statuses[address] = Result { () throws(GitHubError) in
        if let error { throw .refused(String((error["message"].string ?? "").prefix(300))) }
        return try status(of: address, in: json["data"][alias])
      }
    }
    return answer
  }

  private func status(of address: PullRequestAddress, in repository: JSON) throws(GitHubError) -> PullRequestStatus {
    var page = Self.checks(in: repository["pullRequest"])
    var nodes = page.contexts["nodes"].array ?? []
    let commit = page.commit
    for _ in 1..<Self.pageLimit where page.contexts["pageInfo"]["hasNextPage"] == true {
      let query = """
        query TransitChecks($after: String) { \(address.repositoryField) { pullRequest(number: \(address.number)) {
          commits(last: 1) { nodes { commit { oid statusCheckRollup { contexts(first: 100, after: $after) { ...Checks } } } } }
        } } }
        \(Self.checksFragment)
        """
      let result = try send(
        query, ["after": page.contexts["pageInfo"]["endCursor"].string ?? ""], to: address.repository.host)
      guard result.status == 0 else { throw GitHubError(result) }
      let next = try Self.checks(in: Self.json(in: result)["data"]["repository"]["pullRequest"])
      guard next.commit == commit, let more = next.contexts["nodes"].array else { break }
      page = next
      nodes += more
    }
    let isWhole = page.contexts["pageInfo"]["hasNextPage"] != true && commit == repository["pullRequest"]["headRefOid"]
    guard let status = PullRequestStatus(repository, checks: nodes, hasAllChecks: isWhole) else { throw .unreadable }
    return status
  }

  private static func checks(in pullRequest: JSON) -> (commit: JSON, contexts: JSON) {
    let commit = (pullRequest["commits"]["nodes"].array?.last ?? .null)["commit"]
    return (commit["oid"], commit["statusCheckRollup"]["contexts"])
  }
}

extension PullRequestAddress {
  fileprivate var repositoryField: String { "repository(owner: \"\(repository.owner)\", name: \"\(repository.name)\")" }
}
