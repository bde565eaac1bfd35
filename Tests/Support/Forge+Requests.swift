import JSONKit
import TransitDomain

// How the stand-in answers. It goes by the name of each operation, and parses no GraphQL.
extension Forge {
  func respond(to request: Listener.Request) throws -> [UInt8] {
    let json = request.body.isEmpty ? .null : try JSON(parsing: request.body)
    let query = json["query"].string ?? ""
    let words = query.split { !$0.isLetter && $0 != "_" }
    let name = words.drop { $0 != "query" && $0 != "mutation" }.dropFirst().first.map(String.init) ?? "log"
    var hooks: [(@Sendable () throws -> Void)?] = []
    state.update {
      $0.requests.append((name, Timestamp.current(), query))
      hooks = [$0.before.removeValue(forKey: name), $0.after.removeValue(forKey: name)]
    }
    if let (status, body) = state.value.outage { return Self.response(status, body.bytes) }
    guard name != "log" else { return Self.response(200, Array(state.value.log.utf8), type: "text/plain") }
    try hooks[0]?()
    let answer = try answer(name, query, json["variables"])
    try hooks[1]?()
    return Self.response(200, answer.bytes)
  }

  private static func response(_ status: Int, _ body: [UInt8], type: String = "application/json") -> [UInt8] {
    Array(
      "HTTP/1.1 \(status) Status\r\nContent-Type: \(type)\r\nContent-Length: \(body.count)\r\nConnection: close\r\n\r\n"
        .utf8)
      + body
  }

  private static func refusal(_ message: String) -> JSON { ["data": .null, "errors": [["message": .string(message)]]] }

  private func answer(_ name: String, _ query: String, _ variables: JSON) throws -> JSON {
    let owner = variables["owner"].string ?? ""
    let repository = owner + "/" + (variables["name"].string ?? variables["repo"].string ?? "")
    switch name {
    case "RepositoryInfo":
      let facts: JSON = [
        "id": .string(repository), "name": variables["name"], "owner": ["login": .string(owner)],
        "url": .string("http://github.localhost/" + repository), "defaultBranchRef": ["name": "main"],
        "viewerPermission": "WRITE",
      ]
      return ["data": ["repository": facts]]
    case "RepositoryNetwork": return try network(in: query)
    case "PullRequestForBranch":
      let open = state.value.pullRequests.enumerated().filter {
        $1.state == "OPEN" && $1.repository == repository && $1.branch == variables["headRefName"].string
      }
      return ["data": ["repository": ["pullRequests": ["nodes": .array(open.map { summary(of: $0 + 1, $1) })]]]]
    case "PullRequestCreate": return try create(variables["input"])
    case "TransitStatus": return try statuses(in: query)
    case "TransitChecks":
      let (_, _, number) = try required(Self.aliases(in: "p: " + query.drop { $0 != "{" }).first, "a pull request")
      let commits = try commits(of: number, from: Int(variables["after"].string ?? "") ?? 0)
      return ["data": ["repository": ["pullRequest": ["commits": commits]]]]
    case "PullRequestMerge": return try merge(variables["input"])
    default:
      if !name.hasPrefix("PullRequest_fields") { state.update { $0.faults.append("Unknown request: " + query) } }
      return ["data": [:]]
    }
  }

  /// Returns each alias of a query, with the repository and the number of the pull request that it asks for.
  private static func aliases(in query: String) -> [(String, String, Int)] {
    query.lines.filter { $0.contains("repository(owner:") }.map { line in
      let quoted = line.split(separator: "\"")
      let number = line.split(separator: "number: ").dropFirst().first.flatMap { Int($0.prefix(while: \.isNumber)) }
      return (line.trimmed.prefix { $0 != ":" }.trimmed, quoted[1] + "/" + quoted[3], number ?? 0)
    }
  }

  private func network(in query: String) throws -> JSON {
    let members = Self.aliases(in: query).map { alias, repository, _ -> (String, JSON) in
      let parts = repository.split(separator: "/").map { JSON.string(String($0)) }
      return (alias, ["name": parts[1], "owner": ["login": parts[0]], "viewerPermission": "WRITE"])
    }
    return ["data": .object(JSONObject(members + [("viewer", ["login": "me"])]))]
  }

  private func summary(of number: Int, _ pull: PullRequest) -> JSON {
    [
      "id": .string("\(number)"), "number": .int(number), "state": .string(pull.state),
      "url": .string("http://github.localhost/\(pull.repository)/pull/\(number)"), "baseRefName": .string(pull.base),
      "headRefName": .string(pull.branch), "isCrossRepository": .bool(pull.headRepository != pull.repository),
      "headRepositoryOwner": ["login": .string(String(pull.headRepository.prefix { $0 != "/" }))],
    ]
  }

  private func create(_ input: JSON) throws -> JSON {
    let repository = try required(input["repositoryId"].string, "repositoryId")
    let head = try required(input["headRefName"].string, "headRefName").split(separator: ":").map(String.init)
    let pull = PullRequest(
      repository: repository, headRepository: head.count == 2 ? head[0] + repository.drop { $0 != "/" } : repository,
      branch: head[head.count - 1], title: input["title"].string ?? "", body: input["body"].string ?? "",
      base: input["baseRefName"].string ?? "")
    guard try !git("branch --list " + pull.branch, in: pull.headRepository).isEmpty else {
      return Self.refusal("Head ref must be a branch")
    }
    guard !state.value.pullRequests.contains(where: { $0.state == "OPEN" && $0.branch == pull.branch }) else {
      return Self.refusal("A pull request already exists for \(pull.branch).")
    }
    state.update { $0.pullRequests.append(pull) }
    return ["data": ["createPullRequest": ["pullRequest": summary(of: state.value.pullRequests.count, pull)]]]
  }

  private func statuses(in query: String) throws -> JSON {
    let now = state.value
    var data: JSONObject = ["rateLimit": ["limit": 5000, "remaining": .int(now.pointsLeft)]]
    var errors: [JSON] = []
    for (alias, repository, number) in Self.aliases(in: query) {
      if now.missingRepositories.contains(repository) {
        data[alias] = .null
        errors.append(["path": [.string(alias)], "message": "Could not resolve to a Repository."])
      } else {
        data[alias] = [
          "squashMergeAllowed": .bool(now.allowsSquash), "mergeCommitAllowed": true,
          "pullRequest": try status(of: number),
        ]
      }
    }
    return errors.isEmpty ? ["data": .object(data)] : ["data": .object(data), "errors": .array(errors)]
  }

  /// No check is required, so it says `CLEAN` whatever they say, and only the client's own reading of them holds a merge.
  private func status(of number: Int) throws -> JSON {
    let (pull, head) = (self[number], try head(of: number))
    update(number) { $0.reportedHead = head }
    let conflicts = try pull.state == "OPEN" && mergedTree(of: number) == nil
    var fields: JSONObject = [
      "id": .string("\(number)"), "state": .string(pull.state), "headRefOid": .string(head),
      "baseRefName": .string(pull.base), "mergeable": conflicts ? "CONFLICTING" : "MERGEABLE",
      "mergeStateStatus": conflicts ? "DIRTY" : "CLEAN", "commits": try commits(of: number, from: 0),
      "mergeCommit": pull.mergeCommit.map { ["oid": .string($0)] } ?? .null,
    ]
    for (key, value) in pull.fields.members { fields[key] = value }
    return .object(fields)
  }

  private func commits(of number: Int, from start: Int) throws -> JSON {
    let head = try head(of: number)
    let checks = state.value.checks[head] ?? state.value.usualChecks
    let contexts: JSON = [
      "pageInfo": ["hasNextPage": .bool(checks.count > start + 100), "endCursor": .string("\(start + 100)")],
      "nodes": .array(Array(checks.dropFirst(start).prefix(100))),
    ]
    return [
      "nodes": [
        ["commit": ["oid": .string(head), "statusCheckRollup": checks.isEmpty ? .null : ["contexts": contexts]]]
      ]
    ]
  }

  private func merge(_ input: JSON) throws -> JSON {
    let number = try required(input["pullRequestId"].string.flatMap { Int($0) }, "pullRequestId")
    if let expected = input["expectedHeadOid"].string {
      if expected != self[number].reportedHead {
        state.update { $0.faults.append("A merge was asked for although the head was another commit.") }
      }
      guard try expected == head(of: number) else { return Self.refusal("Head branch was modified.") }
    }
    guard self[number].state == "OPEN", try mergedTree(of: number) != nil else {
      return Self.refusal("Pull Request is not mergeable")
    }
    try merge(number, squashing: input["mergeMethod"] == "SQUASH")
    return ["data": ["mergePullRequest": ["pullRequest": ["state": "MERGED"]]]]
  }
}
