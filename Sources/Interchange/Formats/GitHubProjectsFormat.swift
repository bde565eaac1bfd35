import JSONKit
import TransitDomain

/// The items of a GitHub project, from `gh project item-list --format json`.
struct GitHubProjectsFormat: JSONFormat {
  let title: String = "GitHub Projects"
  /// An item is the same task as the issue that it shows.
  let tracker: ImportFormat? = .github

  func confidence(inRecord record: JSON, at path: [String]) -> Confidence? {
    ["Issue", "DraftIssue", "PullRequest"].contains(record["content"]["type"]) ? .likely : nil
  }

  func read(_ lists: JSONLists, into file: inout SourceFile) throws {
    try file.readRecords(in: lists) { entry, record in
      record.readProjectItem(entry.json)
      return .task
    }
  }
}

extension SourceRecord {
  /// Reads one item. The project's custom fields are next to its `content`.
  fileprivate mutating func readProjectItem(_ item: JSON) {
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
}
