import JSONKit
import TransitDomain

/// What `transit setup` does about one setting.
struct SetupStep {
  enum Part { case server, hooks, rules, skill }

  enum Action: String {
    case add, remove, keep
    /// The file cannot be changed safely, for the step's `reason`.
    case manual
    /// The rules would be added with `--allow`.
    case offer
  }

  let subject: String
  let part: Part
  let path: String
  var action: Action = .keep
  var reason: String?
  var snippet: String?

  var json: JSON {
    [
      "subject": .string(subject), "path": .string(path), "action": .string(action.rawValue), "reason": JSON(reason),
      "entry": JSON(snippet),
    ]
  }

  func sentences(isDone: Bool) -> [String] {
    let shown = snippet?.lines.map { "    " + $0 } ?? []
    let lead = subject + ([.hooks: " hooks", .rules: " allow rules"][part] ?? "") + ": "
    switch action {
    case .keep: return [lead + "nothing to do in \(path)"]
    case .remove: return [lead + "removed from \(path)"]
    case .add where isDone: return [lead + "added to \(path)"] + (part == .server ? [] : shown)
    case .add: return [lead + "would add to \(path)"] + shown
    case .offer: return [lead + "--allow would add these to \(path), so that you are not asked about each call"] + shown
    case .manual:
      let advice = shown.isEmpty ? "" : " Merge this into it by hand:"
      return [lead + "left \(path) alone: \(reason ?? "").\(advice)"] + shown
    }
  }
}
