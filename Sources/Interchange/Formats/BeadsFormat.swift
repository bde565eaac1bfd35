import JSONKit
import TransitDomain

/// The `issues.jsonl` of beads.
struct BeadsFormat: JSONFormat {
  /// Where the file is in a project's folder.
  static let projectFiles: [String] = [".beads/issues.jsonl"]

  let title: String = "beads"
  let tracker: ImportFormat? = .beads
  /// Not every line has a key that is typical of beads.
  let quorum: Quorum = .anyRecord

  func confidence(inRecord record: JSON, at path: [String]) -> Confidence? {
    let hasTypicalFields = record.hasKey("title") && record.hasKey("created_at") && record["priority"].int != nil
    return hasTypicalFields || record.hasKey("_type", "issue_type") || record["status"] == "tombstone" ? .possible : nil
  }

  func read(_ lists: JSONLists, into file: inout SourceFile) throws {
    try file.readRecords(in: lists) { entry, record in record.readBeads(entry.object) }
    SourceRecord.settleBeadsProjects(of: &file.records)
  }
}

extension SourceRecord {
  /// Reads one line of `issues.jsonl`.
  fileprivate mutating func readBeads(_ issue: JSONObject) -> RecordOutcome {
    if let kind = issue["_type"]?.string, kind != "issue" { return .skipped(reason: "\(kind.prefix(40)) record") }
    guard issue["status"] != "tombstone" else { return .skipped(reason: "deleted in beads") }
    let sections = [("design", "Design"), ("acceptance_criteria", "Acceptance criteria"), ("notes", "Notes")]
    read(issue, as: ["content_hash": .ignore], except: Set(sections.map(\.0) + ["_type", "dependencies"]))
    for (key, heading) in sections {
      addSection(text(of: issue[key] ?? .null, at: key, takesNames: false), headed: heading, from: key)
    }
    for link in issue["dependencies"]?.items ?? [] {
      let words = [link["type"], link.object == nil ? link : link["depends_on_id"]].map {
        text(of: $0, at: "dependencies", takesNames: false)
      }
      // A link without a type blocks.
      if ["blocks", ""].contains(words[0]) {
        add(words[1], as: .after, from: "dependencies")
      } else {
        add(words.joined(separator: " "), as: .metadata, from: "dependencies")
      }
      leaveOut(restOf: link, at: "dependencies", taken: ["type", "depends_on_id", "issue_id"])
    }
    readPriority(by: [0: .urgent, 1: .high, 2: .medium, 3: .low, 4: .low])
    return .task
  }

  /// Derives each issue's project from its id, which is a project prefix and a hash. Some ids have a word for their
  /// kind between the two, as in `app-mol-x9`.
  fileprivate static func settleBeadsProjects(of records: inout [SourceRecord]) {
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
