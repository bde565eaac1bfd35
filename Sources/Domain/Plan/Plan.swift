/// The metadata keys that Transit interprets, which together are a task's plan. An invalid value counts as not set.
package enum PlanKey: String, CaseIterable, Sendable {
  case priority, milestone, labels, due
}

extension TaskSummary {
  /// The priority that was set explicitly, or nil if there is none.
  package var chosenPriority: Priority? { self[.priority].flatMap(Priority.init(spelled:)) }
  package var priority: Priority { chosenPriority ?? .standard }

  package var milestoneName: String? { self[.milestone]?.trimmed.unlessBlank }
  package var milestone: Milestone? { milestoneName.map { Milestone($0, in: projectID) } }

  package var labels: [String] { self[.labels].map(Labels.split) ?? [] }

  /// Returns the day on which the task is due, if any. A full timestamp, which an import may have stored, gives its day
  /// in `zone`.
  package func due(in zone: Zone) -> Day? {
    guard let text = self[.due]?.trimmed else { return nil }
    return Day(text: text) ?? Timestamp(text: text).map(zone.day)
  }

  package func isOverdue(on today: Day, in zone: Zone) -> Bool {
    !status.isTerminal && due(in: zone).map { $0 < today } ?? false
  }

  /// The metadata without the values that are read as the plan.
  package var otherMetadata: [String: String] {
    metadata.filter { key, _ in
      switch PlanKey(rawValue: key) {
      case .priority: chosenPriority == nil
      case .milestone: milestoneName == nil
      case .labels: labels.isEmpty
      case .due: due(in: .utc) == nil
      case nil: true
      }
    }
  }

  private subscript(key: PlanKey) -> String? { metadata.isEmpty ? nil : metadata[key.rawValue] }
}

/// Converts between labels and their stored form, which is one comma-separated string.
package enum Labels {
  /// Splits the stored text into labels, and drops duplicates, ignoring case.
  package static func split(_ text: String) -> [String] {
    var seen: Set<FoldedText> = []
    return text.split(separator: ",").map(\.trimmed).filter { !$0.isEmpty && seen.insert(FoldedText($0)).inserted }
  }

  /// The labels with some added and some removed, whatever their case.
  package static func changing(_ labels: [String], adding added: [String] = [], removing removed: [String]) -> [String]
  {
    let unwanted = removed.flatMap(split).map(FoldedText.init)
    return split((labels + added).joined(separator: ",")).filter { !unwanted.contains(FoldedText($0)) }
  }

  /// Joins labels into their stored form. Returns nil if there are none.
  package static func joined(_ labels: [String]) -> String? {
    split(labels.joined(separator: ",")).joined(separator: ", ").unlessBlank
  }
}

/// Changes to a task's plan. A nil property leaves its value unchanged, and `.some(nil)` clears it.
package struct PlanEdit: Equatable, Sendable {
  package var priority: Priority?
  package var milestone: String??
  package var labels: [String]?
  package var addedLabels: [String] = []
  package var removedLabels: [String] = []
  package var due: Day??

  package init(priority: Priority? = nil) { self.priority = priority }

  /// Blank text or `none` clears it.
  package mutating func setMilestone(typed text: String) { milestone = .some(Self.unlessNone(text)) }

  /// Blank text or `none` clears it.
  package mutating func setDue(typed text: String, _ when: When) throws(TransitError) {
    guard let text = Self.unlessNone(text) else {
      due = .some(nil)
      return
    }
    due = try when.day(text, looking: .ahead, field: .due)
  }

  private static func unlessNone(_ text: String) -> String? {
    text.trimmed.lowercased() == "none" ? nil : text.unlessBlank
  }

  package mutating func leaveOut(_ key: PlanKey) {
    switch key {
    case .priority: priority = nil
    case .milestone: milestone = nil
    case .due: due = nil
    case .labels:
      labels = nil
      addedLabels = []
      removedLabels = []
    }
  }

  /// The pairs to set on a task that has these labels now. A nil value removes its key.
  package func metadata(currentLabels: [String]) throws(TransitError) -> [String: String?] {
    var pairs: [PlanKey: String?] = [:]
    if let priority { pairs[.priority] = priority.rawValue }
    if let milestone {
      let name = try milestone.map { text throws(TransitError) in
        try Limits.name(text, called: "milestone", field: .milestone)
      }
      pairs[.milestone] = .some(name)
    }
    if let due { pairs[.due] = .some(due?.text) }
    let wanted = Labels.joined(Labels.changing(labels ?? currentLabels, adding: addedLabels, removing: removedLabels))
    if wanted != Labels.joined(currentLabels) { pairs[.labels] = .some(wanted) }
    return Dictionary(uniqueKeysWithValues: pairs.map { ($0.key.rawValue, $0.value) })
  }
}
