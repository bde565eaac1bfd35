import JSONKit

/// How a pull request stands on GitHub. A value that this version does not know never counts as a success.
package struct PullRequestStatus: Sendable {
  package enum State: String, Sendable {
    case open = "OPEN"
    case closed = "CLOSED"
    case merged = "MERGED"
  }

  package enum Readiness: Equatable, Sendable {
    case ready, conflicting, behind, draft, awaitingReview
    /// GitHub does not allow a merge, or has not decided yet. The text is its word for that.
    case other(String)
  }

  package struct Check: Sendable {
    package enum Outcome: Equatable, Sendable {
      case passed, failed, running
      /// It is required, and has not reported.
      case missing
      /// It has ended without a result. The text is GitHub's word, such as `cancelled`.
      case undecided(String)
    }

    package let name: String
    package let outcome: Outcome
    /// The id under which GitHub Actions keeps its log.
    package let job: Int?
  }

  /// What someone other than the user has written. All its texts are untrusted.
  package struct Comment: Sendable {
    package let id: String
    package let author: String
    package let text: String
    package var asksForChanges: Bool = false
    package var path: String?
    /// The line in the head commit, if it still has the line.
    package var line: Int?
    package var code: String?
  }

  let id: String
  /// The way of merging that the repository allows. A squash comes first.
  let mergeMethod: String
  package let state: State
  package let head: String
  package let base: String
  package let mergeCommit: String?
  package let readiness: Readiness
  /// The latest run of each check.
  package let checks: [Check]
  /// Whether `checks` are all that the head commit has.
  package let hasAllChecks: Bool
  package let comments: [Comment]
  /// How many comments there are in all, if some of them were not read.
  package let commentCountIfCut: Int?

  init?(_ repository: JSON, checks nodes: [JSON], hasAllChecks: Bool) {
    let json = repository["pullRequest"]
    guard let id = json["id"].string, let state = State(rawValue: json["state"].string ?? ""),
      let head = Self.hash(json["headRefOid"]), let base = json["baseRefName"].string
    else { return nil }
    (self.id, self.state, self.head, self.base, self.hasAllChecks) = (id, state, head, base, hasAllChecks)
    let methods = [("squashMergeAllowed", "SQUASH"), ("mergeCommitAllowed", "MERGE"), ("rebaseMergeAllowed", "REBASE")]
    mergeMethod = methods.first { repository[$0.0] == true }?.1 ?? "SQUASH"
    mergeCommit = Self.hash(json["mergeCommit"]["oid"])
    readiness = Self.readiness(of: json)
    checks = Self.latest(of: nodes).map(Self.check)
    comments = Self.comments(on: json)
    let threads = json["reviewThreads"]["nodes"].array ?? []
    let lists = [json["comments"], json["latestReviews"], json["reviewThreads"]] + threads.map { $0["comments"] }
    let isCut = lists.contains { $0["pageInfo"]["hasPreviousPage"] == true }
    commentCountIfCut = isCut ? json["totalCommentsCount"].int ?? 0 : nil
  }

  private static func hash(_ json: JSON) -> String? {
    json.string.flatMap { $0.count >= 40 && $0.allSatisfy { $0.isASCII && $0.isHexDigit } ? $0 : nil }
  }

  private static func readiness(of json: JSON) -> Readiness {
    let status = json["mergeStateStatus"].string ?? "UNKNOWN"
    if json["mergeable"] == "CONFLICTING" || status == "DIRTY" { return .conflicting }
    if json["isDraft"] == true || status == "DRAFT" { return .draft }
    if ![.null, "APPROVED"].contains(json["reviewDecision"]) { return .awaitingReview }
    if status == "BEHIND" { return .behind }
    guard json["mergeable"] == "MERGEABLE" else { return .other("unknown") }
    return ["CLEAN", "HAS_HOOKS"].contains(status) ? .ready : .other(status.lowercased())
  }

  /// A check that is run again leaves two entries. Two workflows may each have a job of the same name.
  private static func latest(of nodes: [JSON]) -> [JSON] {
    func key(_ node: JSON) -> [JSON] {
      [node["name"], node["context"], node["checkSuite"]["workflowRun"]]
    }
    func age(_ index: Int) -> (Int, Int) { (nodes[index]["databaseId"].int ?? 0, index) }
    let keys = nodes.map(key)
    return nodes.indices.filter { index in !nodes.indices.contains { keys[$0] == keys[index] && age($0) > age(index) } }
      .map { nodes[$0] }
  }

  private static func check(_ node: JSON) -> Check {
    let isRun = node["__typename"] == "CheckRun"
    let outcome: Check.Outcome =
      switch node[isRun ? "conclusion" : "state"].string {
      case "SUCCESS", "NEUTRAL", "SKIPPED": .passed
      case "FAILURE", "ERROR", "TIMED_OUT", "STARTUP_FAILURE": .failed
      case "PENDING", nil: .running
      case "EXPECTED": .missing
      case let word?: .undecided(word.lowercased())
      }
    return Check(
      name: node[isRun ? "name" : "context"].string ?? "unnamed", outcome: outcome, job: node["databaseId"].int)
  }

  /// An approval, a resolved thread and a bot's report on the whole pull request ask nothing of the user.
  private static func comments(on json: JSON) -> [Comment] {
    func comment(_ node: JSON) -> Comment? {
      guard node["viewerDidAuthor"] != true, let id = node["id"].string else { return nil }
      return Comment(id: id, author: node["author"]["login"].string ?? "someone", text: node["body"].string ?? "")
    }
    var all: [Comment] = []
    for node in (json["latestReviews"]["nodes"].array ?? []) + (json["comments"]["nodes"].array ?? []) {
      guard var found = comment(node), !["APPROVED", "DISMISSED"].contains(node["state"]) else { continue }
      found.asksForChanges = node["state"] == "CHANGES_REQUESTED"
      if found.asksForChanges || (!found.text.isEmpty && node["author"]["__typename"] != "Bot") { all.append(found) }
    }
    for thread in json["reviewThreads"]["nodes"].array ?? [] where thread["isResolved"] != true {
      for node in thread["comments"]["nodes"].array ?? [] {
        guard var found = comment(node) else { continue }
        found.path = thread["path"].string
        found.line = thread["diffSide"] == "LEFT" ? nil : thread["line"].int
        found.code = node["diffHunk"].string?.split(whereSeparator: \.isNewline).last.map { String($0.dropFirst()) }
        all.append(found)
      }
    }
    return all
  }
}
