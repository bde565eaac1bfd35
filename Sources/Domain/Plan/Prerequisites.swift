/// The tasks that a task comes after, its steps and its parent, as they stand now. The store works this out on reading, and never saves it.
package struct Prerequisites: Equatable, Sendable {
  package enum State: Sendable {
    /// The task is done, and any code of it has been merged.
    case met
    case open, unmerged, abandoned, deleted
    /// The task has not arrived from the remote yet.
    case unknown
  }

  package struct Link: Equatable, Sendable {
    package let id: UUID
    package let number: Int?
    package let state: State

    package var isDeadEnd: Bool { state == .abandoned || state == .deleted }
    package var typedID: String { number == nil ? id.shortText : TaskSummary.label(for: number) }
  }

  /// In the order of their numbers.
  package var links: [Link] = []
  /// Whether following the unfinished tasks leads back to this one. Only sync can bring that about.
  package var isInCycle: Bool = false

  /// In the order of the spec.
  package var steps: [Link] = []
  /// The task whose spec has made this one.
  @Seldom package var parent: Link?
  @Seldom package var parentsSpec: Spec?
  /// Whether it is a step that the parent's spec no longer has, because the approval was undone or overruled.
  package var isWithdrawn: Bool = false

  package init() {}

  package var unmet: [Link] { links.filter { $0.state != .met } + [deadParent].compactMap { $0 } }
  /// Nobody wants the steps of a task that was abandoned or deleted.
  var deadParent: Link? { parent.flatMap { $0.isDeadEnd ? $0 : nil } }
}

extension TaskSummary {
  /// Whether the queue must skip the task, because it comes after one that is not done or not merged.
  package var isBlocked: Bool {
    !status.isTerminal
      && (prerequisites.isWithdrawn || prerequisites.deadParent != nil
        || prerequisites.links.contains { $0.state != .met })
  }

  /// The steps that were abandoned or deleted, and that keep it from ever being done.
  package var deadSteps: [Prerequisites.Link] { isClosed ? [] : prerequisites.steps.filter(\.isDeadEnd) }

  /// Whether the task would be skipped for ever unless the user does something.
  package var isDeadlocked: Bool {
    prerequisites.isInCycle || (work.queue != nil && prerequisites.unmet.contains { $0.isDeadEnd })
      || !deadSteps.isEmpty
  }
}
