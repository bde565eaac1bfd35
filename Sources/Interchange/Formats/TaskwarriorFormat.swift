import JSONKit
import TransitDomain

/// The output of Taskwarrior's `task export`.
struct TaskwarriorFormat: JSONFormat {
  let title: String = "Taskwarrior"
  let tracker: ImportFormat? = .taskwarrior

  /// Taskwarrior's users can add attributes of any name, so a record with a title may still be a task of theirs.
  func confidence(inRecord record: JSON, at path: [String]) -> Confidence? {
    guard record.hasKey("description") else { return nil }
    let hasBothKeys = record.hasKey("uuid") && record.hasKey("entry")
    let hasEitherKeyAndNoTitle = record.hasKey("uuid", "entry") && !record.hasKey("title", "name")
    return hasBothKeys || hasEitherKeyAndNoTitle ? .certain : nil
  }

  func read(_ lists: JSONLists, into file: inout SourceFile) throws {
    try file.readRecords(in: lists) { entry, record in record.readTaskwarrior(entry.object) }
  }
}

extension SourceRecord {
  /// Reads one task of `task export`.
  fileprivate mutating func readTaskwarrior(_ task: JSONObject) -> RecordOutcome {
    let status = task["status"]?.string?.lowercased()
    guard status != "recurring" else { return .skipped(reason: "recurrence template") }
    // The working-set number and the urgency change from one export to the next.
    let own: [String: SourceField] = [
      "description": .name, "uuid": .id, "entry": .created, "start": .started, "end": .finished,
      "annotations": .comments,
      "name": .metadata, "title": .metadata, "id": .ignore, "urgency": .ignore, "mask": .ignore, "imask": .ignore,
    ]
    read(task, as: own)
    if status == "pending" || status == "waiting", self[.started] != nil { self.status = .inProgress }
    return .task
  }
}
