import JSONKit

extension SourceRecord {
  /// Reads one line of `issues.jsonl`.
  mutating func readBeads(_ issue: JSONObject) -> String? {
    if let kind = issue["_type"]?.string, kind != "issue" { return "\(kind.prefix(40)) record" }
    guard issue["status"] != "tombstone" else { return "deleted in beads" }
    let sections = ["design": "Design", "acceptance_criteria": "Acceptance criteria", "notes": "Notes"]
    readMembers(of: issue, except: Set(sections.keys).union(["_type", "dependencies", "content_hash"]))
    let texts = ["design", "acceptance_criteria", "notes"].compactMap { key in
      issue[key]?.string?.unlessBlank.map { "## \(sections[key] ?? key)\n\n\($0)" }
    }
    self[.description] = ([self[.description]].compactMap { $0 } + texts).joined(separator: "\n\n")
    for link in issue["dependencies"]?.array ?? [] {
      let words = [link["type"].string, link["depends_on_id"].string].compactMap { $0 }
      add(words.joined(separator: " "), as: .extra("dependencies"), titled: "dependencies")
    }
    if let id = self[.id], let dash = id.lastIndex(of: "-") { fallbackProject = String(id[..<dash]).unlessBlank }
    return nil
  }
}
