import JSONKit
import TransitDomain

// Subtasks become a checklist in the description.
extension SourceRecord {
  mutating func addSubtasks(_ items: [JSON], from title: String) {
    let children = items.filter(\.hasContent).map { item in
      var child = subtask(under: title)
      if let object = item.object {
        child.readGeneric(object)
      } else {
        child[.name] = text(of: item, at: title, takesNames: false)
      }
      return child
    }
    adopt(children, from: title)
  }

  func subtask(under title: String) -> SourceRecord {
    SourceRecord(line: line, log: log, path: path + title + ".")
  }

  /// Adds subtasks as a checklist. Each keeps its description and fields below its checkbox, and its comments become
  /// this task's.
  mutating func adopt(_ children: [SourceRecord], from title: String, headed heading: String = "Subtasks") {
    guard !children.isEmpty else { return }
    let list = children.map(\.checklistItem).joined(separator: "\n")
    sections.append(path.isEmpty ? "## \(heading)\n\n\(list)" : list)
    comments += children.flatMap(\.comments)
    noteUse(of: title, as: .checklist)
  }

  private var checklistItem: String {
    let word = self[.status]
    let meaning = word.flatMap(log.givenStatus) ?? status ?? word.flatMap(Vocabularies.status)
    let isDone = meaning?.isTerminal ?? (isTicked == true || self[.finished] != nil)
    // A checkbox only says open or done, so any other status is added in brackets.
    let remark =
      [.idea, .planning, .done].contains(meaning) && word.map(Self.isPlainlyOpenOrDone) != false
      ? nil : word ?? meaning?.rawValue
    let name = (self[.name] ?? "Unnamed").lines.joined(separator: " ") + (remark.map { " (\($0))" } ?? "")
    if self[.id] != nil { leaveOut("id") }
    let facts = fields.filter { ![.name, .description, .status, .id].contains($0.field) }.map {
      ($0.field.rawValue, $0.value)
    }
    let linked = links.map { ($0.column.key, $0.text) }
    let pairs =
      (facts + linked
      + metadata.filter { $0.key != "import.priority" }.sorted { $0.key < $1.key }.map { ($0.key, $0.value) })
      .map { "- \($0.0): \($0.1)" }
    let details = ([self[.description]].compactMap { $0 } + pairs + sections).flatMap(\.lines)
    return (["- [\(isDone ? "x" : " ")] " + name] + details.map { $0.isBlank ? "" : "  " + $0 }).joined(separator: "\n")
  }

  private static func isPlainlyOpenOrDone(_ word: String) -> Bool {
    !["blocked", "deferred", "onhold", "waiting"].contains(Vocabularies.key(word))
  }

  /// Turns an outline into tasks. Each row takes the deeper rows that follow it as its subtasks.
  static func nested(_ rows: [(depth: Int, record: SourceRecord)], from title: String) -> [SourceRecord] {
    var open: [(depth: Int, record: SourceRecord, children: [SourceRecord])] = []
    var tasks: [SourceRecord] = []
    func close(from depth: Int) {
      while var last = open.last, last.depth >= depth {
        open.removeLast()
        last.record.path = open.isEmpty ? "" : "subtasks."
        last.record.adopt(last.children, from: title)
        if open.isEmpty {
          tasks.append(last.record)
        } else {
          open[open.count - 1].children.append(last.record)
        }
      }
    }
    for row in rows {
      let depth = min(row.depth, 20)
      close(from: depth)
      open.append((depth, row.record, []))
    }
    close(from: .min)
    return tasks
  }
}
