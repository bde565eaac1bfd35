import JSONKit
import TransitDomain

/// Jira issues, from a CSV export or the REST API.
struct JiraFormat: JSONFormat, TableFormat {
  let title: String = "Jira"
  let tracker: ImportFormat? = .jira

  func confidence(inRecord record: JSON, at path: [String]) -> Confidence? {
    record.hasKey("key") && record["fields"].hasKey("summary") ? .likely : nil
  }

  func confidence(inTitles titles: Set<String>) -> Confidence? {
    titles.isDisjoint(with: ColumnTitles.jiraKeys) ? nil : .certain
  }

  func read(_ lists: JSONLists, into file: inout SourceFile) throws {
    try file.readRecords(in: lists) { entry, record in
      record.readJira(entry.json)
      return .task
    }
  }

  func read(_ header: TableHeader, into file: inout SourceFile) throws {
    var people = JiraPeople(titles: header.titles)
    try file.readRows(under: header) { people.learn(from: $0) }
    for index in file.records.indices { file.records[index].applyJira(people: people) }
  }
}

/// The names behind Jira's account ids, learned from pairs of columns such as "Reporter" and "Reporter Id".
private struct JiraPeople {
  private var pairs: [(name: Int, id: Int)] = []
  private(set) var names: [String: String] = [:]

  init(titles: [String]) {
    let positions = Dictionary(grouping: titles.indices) { Vocabularies.key(titles[$0]) }
    for (key, names) in positions {
      // Other languages put "id" before the title.
      let ids = [key + "id", "id" + key, "iddu" + key, "idde" + key, "iddel" + key, "iddo" + key].lazy.compactMap {
        positions[$0]
      }.first
      pairs += zip(names, ids ?? []).map { ($0, $1) }
    }
  }

  mutating func learn(from cells: [String]) {
    for (name, id) in pairs where max(name, id) < cells.count && !cells[name].isBlank {
      names[cells[id].trimmed] = cells[name].trimmed
    }
  }
}

extension SourceRecord {
  /// Reads one issue of the REST API.
  fileprivate mutating func readJira(_ issue: JSON) {
    let fields = issue["fields"]
    add(issue["key"].string, as: .id, from: "key")
    leaveOut(restOf: issue, at: "", taken: ["key", "fields"])
    let noise = [
      "votes", "watches", "progress", "aggregateprogress", "workratio", "lastViewed", "statusCategory", "worklog",
    ]
    let own: [String: SourceField] = Dictionary(uniqueKeysWithValues: noise.map { ($0, .ignore) })
    read(
      fields.object ?? [:], as: own, except: ["comment", "subtasks", "parent", "issuelinks", "attachment"],
      takesNames: true)
    metadata["status category"] = fields["status"]["statusCategory"]["name"].string
    addComments(fields["comment"]["comments"].array ?? fields["comment"].array ?? [], from: "comment")
    add(reference(to: fields["parent"], at: "parent"), as: .metadata, from: "parent")
    for link in fields["issuelinks"].array ?? [] {
      let way = link["outwardIssue"].isNull ? "inward" : "outward"
      let words = [link["type"][way].string, reference(to: link[way + "Issue"], at: "issuelinks")]
      if let field = Self.jiraLinkField(link["type"], isInward: way == "inward") {
        let count = links.count
        add(words[1], as: field, from: "issuelinks")
        if links.count > count { links[count].lead = words[0].map { $0 + " " } ?? "" }
      } else {
        add(words.compactMap { $0 }.joined(separator: " "), as: .metadata, from: "issuelinks")
      }
    }
    if fields["attachment"].hasContent { leaveOut("attachment") }
    let children = (fields["subtasks"].array ?? []).map { item in
      var child = subtask(under: "subtasks")
      child[.name] = [item["key"].string, item["fields"]["summary"].string].compactMap { $0 }.joined(separator: " ")
      child[.status] = item["fields"]["status"]["name"].string
      child.metadata["status category"] = item["fields"]["status"]["statusCategory"]["name"].string
      child.applyJira(people: JiraPeople(titles: []))
      child.metadata = [:]
      leaveOut(restOf: item["fields"], at: "subtasks", taken: ["summary", "status"])
      return child
    }
    adopt(children, from: "subtasks")
    applyJira(people: JiraPeople(titles: []))
  }

  /// Sets the status, the comments' authors and the project. Each Jira site has its own statuses, so the resolution and
  /// the status category decide where the status is unknown.
  fileprivate mutating func applyJira(people: JiraPeople) {
    let named = self[.status].flatMap(Vocabularies.status)
    let resolution = metadata["resolution"]
    let outcome = resolution.flatMap(log.status)
    if outcome == .abandoned {
      status = .abandoned
    } else if named == nil {
      status = metadata["status category"].flatMap(Vocabularies.status)
    }
    if let resolution, outcome == nil, status ?? named == .done {
      log.note("The resolution \(resolution.quoted) counts as done.", remedy: .mapResolutionToStatus)
    }
    for index in comments.indices {
      comments[index].author = comments[index].author.map { people.names[$0.trimmed] ?? $0 }
    }
    aliases = [metadata["issue id"]].compactMap { $0 }
    fallbackProject = self[.id]?.split(separator: "-").first.map(String.init)
  }

  /// Returns which way a link orders two issues, or nil for a link that does not block.
  private static func jiraLinkField(_ type: JSON, isInward: Bool) -> SourceField? {
    let outward = Vocabularies.key(type["outward"].string ?? "")
    if outward == "dependson" { return isInward ? .blocks : .after }
    guard outward == "blocks" || type["name"] == "Blocks" || type["inward"] == "is blocked by" else { return nil }
    return isInward ? .after : .blocks
  }

  /// Returns the key of a linked issue, and logs its other fields as left out.
  private func reference(to issue: JSON, at title: String) -> String? {
    leaveOut(restOf: issue, at: title, taken: ["key"])
    return issue["key"].string
  }
}
