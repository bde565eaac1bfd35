import JSONKit
import TransitDomain

extension SourceRecord {
  /// A record with a number and no other keys than these is an issue.
  static let gitHubKeys: Set<String> = [
    "title", "body", "state", "labels", "assignees", "milestone", "author", "createdAt", "created_at", "updatedAt",
    "updated_at",
    "closedAt", "closed_at", "type", "number", "id", "url", "comments", "closed", "user", "isPinned", "projectCards",
    "projectItems",
    "reactionGroups",
  ]

  /// What GitHub says of an issue that means nothing outside of it.
  private static let gitHubNoise: Set<String> = [
    "id", "node_id", "closed", "isPinned", "locked", "active_lock_reason", "assignee", "author_association",
    "reactions", "reactionGroups",
    "sub_issues_summary", "issue_dependencies_summary", "performed_via_github_app", "repository",
  ]

  /// Reads one issue of `gh issue list --json` or of the REST API. Like each reader, it returns the reason to skip it, if any.
  mutating func readGitHub(_ issue: JSON) -> String? {
    let address = issue["html_url"].string ?? issue["url"].string
    guard issue["pull_request"].isNull, address?.split(separator: "/").dropLast().last != "pull",
      let object = issue.object
    else { return "pull request" }
    var fields: [String: SourceField] = ["number": .id, "user": .author, "html_url": .ignore]
    for key in object.keys where Self.gitHubNoise.contains(key) || key.hasSuffix("url") { fields[key] = .ignore }
    let addressKey = ["html_url", "url"].first { issue[$0].string != nil }
    let handled = [addressKey, "milestone", "projectItems"].compactMap { $0 }
    read(object, as: fields, except: Set(handled + (issue["comments"] == 0 ? ["comments"] : [])), takesNames: true)
    add(issue["projectItems"], to: account.column("projectItems"))
    readGitHub(milestone: issue["milestone"], address: address)
    let reason = (issue["stateReason"].string ?? issue["state_reason"].string)?.lowercased()
    if self[.status]?.lowercased() == "closed", reason == "not_planned" || reason == "duplicate" { status = .abandoned }
    return nil
  }

  /// Reads one item of `gh project item-list --format json`. The project's own fields stand beside its content.
  mutating func readProjectItem(_ item: JSON) {
    let content = item["content"]
    add(item["title"].string ?? content["title"].string, as: .name, from: "title")
    add(content["body"].string, as: .description, from: "content.body")
    add(content["number"].scalarText, as: .id, from: "content.number")
    let taken = ["body", "number", "url", content["title"].string == self[.name] ? "title" : nil]
    leaveOut(restOf: content, at: "content", taken: taken)
    read(item.object ?? [:], as: ["id": .ignore], except: ["title", "content", "milestone"], takesNames: true)
    readGitHub(milestone: item["milestone"], address: content["url"].string)
    identity = identity ?? item["id"].string
    if content["type"] == "PullRequest" { add("pull request", as: .labels, from: "content.type") }
  }

  private mutating func readGitHub(milestone: JSON, address: String?) {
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
