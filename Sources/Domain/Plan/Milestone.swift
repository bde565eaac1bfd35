/// A named group of tasks within a project. It exists as long as a task names it. Names are compared without case or
/// accents.
package struct Milestone: Hashable, Sendable {
  package let name: String
  package let projectID: UUID
  let folded: FoldedText

  package init(_ name: String, in projectID: UUID) {
    self.name = name
    self.projectID = projectID
    folded = FoldedText(name)
  }

  package static func == (left: Milestone, right: Milestone) -> Bool {
    left.projectID == right.projectID && left.folded == right.folded
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(folded) }
}

/// How many of some things are done.
package struct Progress: Equatable, Sendable {
  package private(set) var done: Int
  package private(set) var total: Int

  package init(done: Int = 0, total: Int = 0) {
    self.done = done
    self.total = total
  }

  /// The progress as text, such as `3/8`.
  package var text: String { "\(done)/\(total)" }

  /// Counts a task towards its milestone. An abandoned one is left out.
  package mutating func count(_ task: TaskSummary) {
    if task.status == .done { done += 1 }
    if task.status != .abandoned { total += 1 }
  }
}
