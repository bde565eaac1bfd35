import JSONKit

extension SourceRecord {
  private static let keptKeys: [String] = [
    "title", "body", "state", "labels", "assignees", "milestone", "author", "createdAt", "created_at", "updatedAt",
    "updated_at", "closedAt", "closed_at", "type",
  ]

  /// A record with a number and no other keys than these loses nothing by being read as an issue.
  static let gitHubKeys: Set<String> = Set(keptKeys).union([
    "number", "id", "url", "comments", "closed", "user", "isPinned", "projectCards", "projectItems", "reactionGroups",
  ])

  /// Reads one issue of `gh issue list --json` or of the REST API.
  mutating func readGitHub(_ issue: JSON) -> String? {
    let address = issue["html_url"].string ?? issue["url"].string
    let path = address?.split(separator: "/").suffix(4).map(String.init) ?? []
    guard issue["pull_request"].isNull, !(path.count == 4 && path[2] == "pull") else { return "pull request" }
    for key in Self.keptKeys { add(issue[key], titled: key) }
    if issue["comments"] != 0 { add(issue["comments"], titled: "comments") }
    self[.author] = self[.author] ?? issue["user"].plainText
    self[.id] = issue["number"].plainText
    self[.due] = issue["milestone"]["dueOn"].string ?? issue["milestone"]["due_on"].string
    self[.extra("url")] = address
    identity = address
    if path.count == 4 { fallbackProject = path[1] }
    let reason = (issue["stateReason"].string ?? issue["state_reason"].string)?.lowercased()
    if self[.status]?.lowercased() == "closed", reason == "not_planned" || reason == "duplicate" { status = .abandoned }
    return nil
  }
}
