import JSONKit
import TransitDomain

/// GitHub issues, from `gh issue list --json` or the REST API.
struct GitHubFormat: JSONFormat {
  /// A record with a number and no other keys than these is an issue.
  private static let issueKeys: Set<String> = [
    "title", "body", "state", "labels", "assignees", "milestone", "author", "createdAt", "created_at", "updatedAt",
    "updated_at",
    "closedAt", "closed_at", "type", "number", "id", "url", "comments", "closed", "user", "isPinned", "projectCards",
    "projectItems",
    "reactionGroups",
  ]

  let title: String = "GitHub"
  let tracker: ImportFormat? = .github

  func confidence(inRecord record: JSON, at path: [String]) -> Confidence? {
    guard record.hasKey("title") else { return nil }
    let hasOnlyIssueKeys = record.hasKey("number") && record.object?.keys.allSatisfy(Self.issueKeys.contains) == true
    return hasOnlyIssueKeys || record.hasKey("html_url", "stateReason", "state_reason", "pull_request")
      ? .possible : nil
  }

  func read(_ lists: JSONLists, into file: inout SourceFile) throws {
    try file.readRecords(in: lists) { entry, record in record.readGitHub(entry.json) }
  }
}

extension SourceRecord {
  /// Keys of an issue that mean nothing outside GitHub.
  private static let gitHubNoise: Set<String> = [
    "id", "node_id", "closed", "isPinned", "locked", "active_lock_reason", "assignee", "author_association",
    "reactions", "reactionGroups",
    "sub_issues_summary", "issue_dependencies_summary", "performed_via_github_app", "repository",
  ]

  /// Reads one issue of `gh issue list --json` or of the REST API.
  fileprivate mutating func readGitHub(_ issue: JSON) -> RecordOutcome {
    let address = issue["html_url"].string ?? issue["url"].string
    guard issue["pull_request"].isNull, address?.split(separator: "/").dropLast().last != "pull",
      let object = issue.object
    else { return .skipped(reason: "pull request") }
    var fields: [String: SourceField] = ["number": .id, "user": .author, "html_url": .ignore]
    for key in object.keys where Self.gitHubNoise.contains(key) || key.hasSuffix("url") { fields[key] = .ignore }
    let addressKey = ["html_url", "url"].first { issue[$0].string != nil }
    let handled = [addressKey, "milestone", "projectItems"].compactMap { $0 }
    read(object, as: fields, except: Set(handled + (issue["comments"] == 0 ? ["comments"] : [])), takesNames: true)
    add(issue["projectItems"], to: log.column("projectItems"))
    readGitHub(milestone: issue["milestone"], address: address)
    let reason = (issue["stateReason"].string ?? issue["state_reason"].string)?.lowercased()
    if self[.status]?.lowercased() == "closed", reason == "not_planned" || reason == "duplicate" { status = .abandoned }
    return .task
  }

  /// Reads the milestone and the URL, which issues and project items have in common.
  mutating func readGitHub(milestone: JSON, address: String?) {
    let due = ["dueOn", "due_on"].first { milestone[$0].string != nil }
    add(milestone["title"].string ?? milestone.string, as: .milestone, from: "milestone")
    if self[.due] == nil, let due { add(milestone[due].string, as: .due, from: "milestone." + due) }
    if milestone.array != nil { leaveOut("milestone") }
    leaveOut(restOf: milestone, at: "milestone", taken: [milestone["title"].string == nil ? nil : "title", due])
    add(address, as: .metadata, from: "url")
    identity = address
    if let path = address?.split(separator: "/").suffix(4), path.count == 4 {
      fallbackProject = String(path[path.startIndex + 1])
    }
  }
}
