import TransitDomain

/// Todoist's CSV, whose rows are sections, tasks at some depth, and notes on the task above.
struct TodoistFormat: TableFormat {
  private static let columns: [String: SourceField] = [
    "type": .metadata, "content": .name, "date lang": .ignore, "deadline lang": .ignore, "timezone": .ignore,
  ]

  /// In Todoist's files 1 is the highest priority, and 4 means that none was chosen.
  private static let priorities: [Int: Priority?] = [1: .urgent, 2: .high, 3: .medium, 4: nil]

  let title: String = "Todoist"

  func confidence(inTitles titles: Set<String>) -> Confidence? {
    titles.isSuperset(of: ["type", "content", "indent"]) ? .certain : nil
  }

  func read(_ header: TableHeader, into file: inout SourceFile) throws {
    try file.readRows(under: header, knowing: Self.columns)
    file.records = try Self.tasks(of: file.records)
  }

  private static func tasks(of rows: [SourceRecord]) throws(TransitError) -> [SourceRecord] {
    var tasks: [(depth: Int, record: SourceRecord)] = []
    var section: String?
    for var row in rows {
      let kind = row.metadata.removeValue(forKey: "type").map(Vocabularies.key)
      row[.author] = row[.author].map(withoutID)
      switch kind {
      case "section": section = row[.name]
      case nil where row[.name] == nil: row.log.skip("row without TYPE and CONTENT")
      case "meta": row.log.skip("settings of the list")
      case "note" where !tasks.isEmpty:
        let text = [row[.name], row[.description]].compactMap { $0 }.joined(separator: "\n\n")
        let date = row.metadata["date"].flatMap { SpelledDate($0) == nil ? nil : $0 }
        tasks[tasks.count - 1].record.comments.append(
          SourceRecord.Comment(date: date, author: row[.author], text: text))
      case "note": row.log.skip("note on the project")
      case "task":
        let indent = row.metadata.removeValue(forKey: "indent") ?? "1"
        guard let depth = Vocabularies.wholeNumber(indent) else {
          throw .invalidRecord(.invalidTodoistIndent(indent), line: row.line)
        }
        readTask(&row, in: depth > 1 ? nil : section)
        tasks.append((depth, row))
      default: throw .invalidRecord(.unknownTodoistType(kind ?? ""), line: row.line)
      }
    }
    rows.first?.log.reassign(to: nil) { ["type", "indent"].contains($0.title.lowercased()) }
    return SourceRecord.nested(tasks, from: "INDENT")
  }

  private static func readTask(_ task: inout SourceRecord, in section: String?) {
    let words = task[.name]?.split(separator: " ") ?? []
    let labels = words.filter { $0.count > 1 && $0.hasPrefix("@") }
    if labels.count < words.count, !labels.isEmpty {
      task[.name] = words.filter { !labels.contains($0) }.joined(separator: " ")
      for label in labels { task.add(String(label.dropFirst()), as: .labels, from: "@label") }
    }
    task.readPriority(by: priorities)
    if task[.due] == nil { task.add(task.metadata.removeValue(forKey: "date"), as: .due, from: "DATE") }
    task.metadata["responsible"] = task.metadata["responsible"].map(withoutID)
    task.readList(section, from: "section")
  }

  /// Removes the id from a name that is written `name (123)`.
  private static func withoutID(_ person: String) -> String {
    guard person.hasSuffix(")"), let open = person.lastIndex(of: "("),
      Int(person[open...].dropFirst().dropLast()) != nil
    else { return person }
    return person[..<open].trimmed
  }
}
