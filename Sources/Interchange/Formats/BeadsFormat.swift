import JSONKit
import TransitDomain

extension SourceRecord {
  /// Reads one line of `issues.jsonl`.
  mutating func readBeads(_ issue: JSONObject) -> String? {
    if let kind = issue["_type"]?.string, kind != "issue" { return "\(kind.prefix(40)) record" }
    guard issue["status"] != "tombstone" else { return "deleted in beads" }
    let sections = [("design", "Design"), ("acceptance_criteria", "Acceptance criteria"), ("notes", "Notes")]
    read(issue, as: ["content_hash": .ignore], except: Set(sections.map(\.0) + ["_type", "dependencies"]))
    for (key, heading) in sections {
      addSection(text(of: issue[key] ?? .null, at: key, takesNames: false), headed: heading, from: key)
    }
    for link in issue["dependencies"]?.items ?? [] {
      let words = [link["type"], link.object == nil ? link : link["depends_on_id"]].map {
        text(of: $0, at: "dependencies", takesNames: false)
      }
      add(words.joined(separator: " "), as: .metadata, from: "dependencies")
      leaveOut(restOf: link, at: "dependencies", taken: ["type", "depends_on_id", "issue_id"])
    }
    readPriority(by: [0: .urgent, 1: .high, 2: .medium, 3: .low, 4: .low])
    return nil
  }

  /// An id is its project's prefix and a hash. Some have a word for their kind between the two, as in `app-mol-x9`.
  static func settleBeadsProjects(of records: inout [SourceRecord]) {
    let prefixes = records.map { record in
      let parts = (record[.id] ?? "").split(separator: "-").dropLast()
      return parts.prefix(1) + parts.dropFirst().prefix { $0 != "mol" && $0 != "wisp" }
    }
    let known = Set(prefixes.map(Array.init))
    for (index, parts) in prefixes.enumerated() {
      let shortest = parts.indices.map { Array(parts[...$0]) }.first(where: known.contains)
      records[index].fallbackProject = shortest?.joined(separator: "-")
    }
  }
}
