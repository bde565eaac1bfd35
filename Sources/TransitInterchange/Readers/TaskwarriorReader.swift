import JSONKit

extension SourceRecord {
  /// Reads one task of `task export`.
  mutating func readTaskwarrior(_ task: JSONObject) -> String? {
    let status = task["status"]?.string?.lowercased()
    guard status != "recurring" else { return "recurrence template" }
    let own: [String: Field] = [
      "description": .name, "uuid": .id, "entry": .created, "start": .started, "end": .finished,
    ]
    for (key, field) in own { self[field] = task[key]?.plainText }
    // The working-set number and the urgency change from one export to the next.
    readMembers(of: task, except: Set(own.keys).union(["id", "urgency", "annotations", "mask", "imask"]))
    comments = (task["annotations"]?.array ?? []).map(Comment.init)
    if status == "pending" || status == "waiting", self[.started] != nil { self.status = .inProgress }
    return nil
  }
}
