import TransitDomain

/// TickTick's CSV backup, in which a subtask is a row that names its parent.
struct TickTickFormat: TableFormat {
  private static let columns: [String: SourceField] = [
    "kind": .metadata, "content": .description, "order": .ignore, "column order": .ignore, "view mode": .ignore,
    "is floating": .ignore, "is check list": .ignore, "timezone": .ignore,
  ]

  private static let priorities: [Int: Priority?] = [0: nil, 1: .low, 3: .medium, 5: .high]
  private static let statuses: [Int: Status] = [0: .idea, 1: .done, 2: .done, -1: .abandoned]

  private static let deepest: Int = 20

  let title: String = "TickTick"

  func confidence(inTitles titles: Set<String>) -> Confidence? {
    let hasOwnTitle = titles.contains("createdtime") || titles.contains("foldername")
    return hasOwnTitle && titles.isSuperset(of: ["listname", "title"]) ? .certain : nil
  }

  func read(_ header: TableHeader, into file: inout SourceFile) throws {
    try file.readRows(under: header, knowing: Self.columns)
    file.records = Self.tasks(of: file.records)
  }

  private static func tasks(of rows: [SourceRecord]) -> [SourceRecord] {
    let positions = Dictionary(rows.indices.compactMap { index in rows[index][.id].map { ($0, index) } }) { first, _ in
      first
    }
    let parents = rows.map { $0.metadata["parentid"].flatMap { positions[$0] } }
    let children = Dictionary(grouping: rows.indices) { parents[$0] }
    var ordered: [(depth: Int, record: SourceRecord)] = []
    var done: Set<Int> = []
    func visit(_ index: Int, depth: Int) {
      guard depth <= deepest, done.insert(index).inserted else { return }
      ordered.append((depth, task(of: rows[index], isSubtask: depth > 1)))
      for child in children[index] ?? [] { visit(child, depth: depth + 1) }
    }
    // Rows in a cycle of parents, or nested too deeply, come last and become tasks of their own.
    for index in (children[nil] ?? []) + rows.indices { visit(index, depth: 1) }
    rows.first?.log.reassign(to: nil) { ["parentid", "is all day"].contains($0.title.lowercased()) }
    return SourceRecord.nested(ordered, from: "parentId")
  }

  private static func task(of row: SourceRecord, isSubtask: Bool) -> SourceRecord {
    var task = row
    task.readPriority(by: priorities)
    task.status = task[.status].flatMap(Vocabularies.wholeNumber).flatMap { statuses[$0] }
    if task.metadata.removeValue(forKey: "is all day") == "true" { task[.due] = task[.due].map(day) }
    // TickTick numbers its ids anew in each backup, so they cannot identify a task.
    task.identity = task[.created] ?? Origins.digest(task[.description])
    task.fallbackProject = task.metadata["list name"]
    task[.description] = task[.description]?.lines.map(withBox).joined(separator: "\n")
    if task.status == .idea, !isSubtask, let column = task.metadata["column name"],
      let status = Vocabularies.listStatus(column)
    {
      task[.status] = column
      task.status = status
    }
    // A subtask is in the same list as its parent, so these would only repeat.
    for key in ["parentid", "list name", "folder name", "column name", "kind"] where isSubtask {
      task.metadata[key] = nil
    }
    if isSubtask, task.status != nil { task[.status] = nil }
    return task
  }

  private static func withBox(_ line: String) -> String {
    guard let mark = line.unicodeScalars.first, mark == "▫" || mark == "▪" else { return line }
    return (mark == "▪" ? "- [x] " : "- [ ] ") + line.dropFirst().trimmed
  }

  /// Returns the date of an all-day task. TickTick stores local midnight in UTC, which is the day before for zones to
  /// the east.
  private static func day(_ text: String) -> String {
    guard let moment = SpelledDate(text)?.moment(order: nil, zone: .utc) else { return text }
    return Zone.utc.day(of: moment.adding(milliseconds: 13 * Timestamp.hour + Timestamp.hour / 2)).text
  }
}
