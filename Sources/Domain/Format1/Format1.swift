import JSONKit

/// Reads the changes that Transit 1.0 to 1.2 stored, so that all other code sees only today's format.
///
/// A stored change is never rewritten. It is translated each time that it is read.
enum Format1 {
  /// The keys of `context` that now belong to the event, with the name that each has there.
  private static let eventKeys: [(old: String, new: String)] = [
    ("queued", "queued"), ("byMove", "byMove"), ("reopens", "reopens"), ("heard", "heard"), ("repliesTo", "repliesTo"),
    ("after", "previous"),
  ]

  static func upgraded(_ change: JSON) -> JSON {
    guard var object = change.object else { return change }
    object["as"] = .string(role(of: change).rawValue)
    let context = change["context"]
    guard !context.isNull || !change["set"]["work"].isNull, var values = (object["set"] ?? [:]).object else {
      return .object(object)
    }
    values["work"] = event(of: change)
    // A yield repeated the values that it put back, for the releases that did not know it.
    if values["work"]?["event"] == "yield" { values = ["work": values["work"] ?? .null] }
    // The whole text stood beside the patch that made it.
    if let patch = context["patch"].object, let text = values["description"] {
      values["description"] = .object(patch + ["gives": .string(DescriptionMerger.digest(of: text.string))])
    }
    object["set"] = .object(values)
    return .object(object)
  }

  /// Transit signed its own steps with special names, and one of those can also be a user's login.
  private static func role(of change: JSON) -> Author.Role {
    guard change["agent"] != true else { return .agent }
    switch change["by"].string {
    case "transit doctor": return .repair
    case "transit check": return .transit
    case "transit":
      let keys = change["set"].object?.keys ?? []
      let isNumbering = keys == ["number"] || !change["releases"].isNull
      let isAboutCode = keys.isEmpty && !change["context"]["code"].isNull
      return isNumbering || isAboutCode || event(of: change)?["event"] == "yield" ? .transit : .user
    default: return .user
    }
  }

  private static func event(of change: JSON) -> JSON? {
    let context = change["context"]
    let written = change["set"]["work"]
    // A restatement repeated merged values, and has no effect. Neither has a yield that names nothing.
    if context["restates"] == true { return ["event": "yield"] }
    guard var event = written.object else { return context["again"] == true ? ["event": "hand-over"] : nil }
    for (old, new) in eventKeys { event[new] = context.object?[old] ?? event[old] }
    if let pause = context.object?["pause"] { event = event + ["event": "pause", "pause": pause] }
    if let state = written["to"].object { event["to"] = work(state) }
    return .object(event)
  }

  /// The state that an undo puts back. Transit 1.1 stored no ids and no handles in it.
  private static func work(_ written: JSONObject) -> JSON {
    var state = written
    state["question"] = state["question"].map { withID($0, from: "asked") }
    state["claim"] = state["claim"].map(withHandle)
    guard var entry = state["queue"].map({ withID($0, from: "since") })?.object else { return .object(state) }
    if let agent = entry["for"], let id = entry["id"], let since = entry["since"] {
      entry["reserved"] = true
      entry["previous"] = entry["previous"] ?? withHandle(["id": id, "agent": agent, "since": since])
    }
    state["queue"] = .object(entry)
    return .object(state)
  }

  /// An id that is made from a date is the same on every machine.
  private static func withID(_ part: JSON, from dateKey: String) -> JSON {
    guard let object = part.object, part["id"].isNull, let date = part[dateKey].timestamp else { return part }
    return .object(object + ["id": JSON(UUID(naming: date.preciseText))])
  }

  private static func withHandle(_ claim: JSON) -> JSON {
    guard let object = claim.object, claim["handle"].isNull else { return claim }
    return .object(object + ["handle": JSON(claim["id"].uuid?.shortText)])
  }
}
