import JSONKit

extension SourceRecord {
  /// Reads one task of `task export`.
  mutating func readTaskwarrior(_ task: JSONObject) -> String? {
    let status = task["status"]?.string?.lowercased()
    guard status != "recurring" else { return "recurrence template" }
    // The working-set number and the urgency change from one export to the next.
    let own: [String: SourceField] = [
      "description": .name, "uuid": .id, "entry": .created, "start": .started, "end": .finished,
      "annotations": .comments,
      "name": .metadata, "title": .metadata, "id": .ignore, "urgency": .ignore, "mask": .ignore, "imask": .ignore,
    ]
    read(task, as: own)
    if status == "pending" || status == "waiting", self[.started] != nil { self.status = .inProgress }
    return nil
  }
}
