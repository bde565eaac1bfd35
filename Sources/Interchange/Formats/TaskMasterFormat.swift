import JSONKit
import TransitDomain

/// The `tasks.json` of Task Master, with or without tags around its lists.
struct TaskMasterFormat: JSONFormat {
  /// Where the file may be in a project's folder.
  static let projectFiles: [String] = [".taskmaster/tasks/tasks.json", "tasks/tasks.json"]

  let title: String = "Task Master"
  /// In a file without tags, a task that has no test strategy looks like generic JSON.
  let quorum: Quorum = .anyRecordUnlessContested

  func confidence(inRecord record: JSON, at path: [String]) -> Confidence? {
    guard path.last == "tasks", record.hasKey("id"), record.hasKey("title") else { return nil }
    let isTagged = path.count == 2 && path[0] != "data" && !JSONLists.groupKeys.contains(path[0])
    return isTagged || record.hasKey("testStrategy") ? .possible : nil
  }

  func read(_ lists: JSONLists, into file: inout SourceFile) throws {
    try file.readRecords(in: lists) { entry, record in
      record.readTaskMaster(entry.object, tag: entry.path.dropLast().last)
      return .task
    }
  }
}

extension SourceRecord {
  /// Reads one task of `tasks.json`.
  /// - Parameter tag: Nil in the old form, which has none.
  fileprivate mutating func readTaskMaster(_ task: JSONObject, tag: String?) {
    // The nesting already gives the parent, and these keys are often wrong.
    let fields: [String: SourceField] = ["parentId": .ignore, "parentTaskId": .ignore]
    let sections = [
      ("details", "Details"), ("testStrategy", "Test strategy"), ("acceptanceCriteria", "Acceptance criteria"),
    ]
    read(task, as: fields, except: Set(sections.map(\.0) + ["subtasks"]))
    for (key, heading) in sections {
      let value = task[key] ?? .null
      let parts =
        value.array?.map { "- " + text(of: $0, at: key, takesNames: false) } ?? [
          text(of: value, at: key, takesNames: false)
        ]
      let rest = takingNotes(from: parts.joined(separator: "\n"), at: key)
      if path.isEmpty {
        addSection(rest, headed: heading, from: key)
      } else if !rest.isBlank {
        self.sections.append("- \(heading): " + rest.lines.joined(separator: "\n  "))
      }
    }
    let children = (task["subtasks"]?.items ?? []).filter(\.hasContent).map { item in
      var child = subtask(under: "subtasks")
      child.readTaskMaster(item.object ?? ["title": item], tag: nil)
      return child
    }
    adopt(children, from: "subtasks")
    // Ids repeat between tags. A link to a subtask, such as 12.3, counts as a link to its task.
    scope = tag ?? ""
    aliases = children.compactMap { child in self[.id].flatMap { own in child[.id].map { "\(own).\($0)" } } }
    guard let tag, tag != "master" else { return }
    add(tag, as: .milestone, from: "the tag")
    identity = "\(tag)/\(self[.id] ?? "")"
  }

  /// Turns the `<info added on …>` notes in a text into comments, and returns the rest of the text.
  private mutating func takingNotes(from text: String, at title: String) -> String {
    var kept = ""
    var rest = text[...]
    while let open = rest.firstRange(of: "<info added on "), let end = rest[open.upperBound...].firstIndex(of: ">"),
      case let date = String(rest[open.upperBound..<end]), SpelledDate(date) != nil,
      let close = rest[end...].firstRange(of: "</info added on \(date)>")
    {
      let lead = path.isEmpty ? "" : (self[.name] ?? "") + ": "
      comments.append(Comment(date: date, author: nil, text: lead + rest[end..<close.lowerBound].dropFirst().trimmed))
      noteUse(of: title, as: .comments)
      kept += rest[..<open.lowerBound]
      rest = rest[close.upperBound...]
    }
    return (kept + rest).trimmed
  }
}
