/// What an agent is asked to do with a task.
package enum AgentJob: String, Sendable {
  case plan, build
}

/// A task's specs, and the task whose spec it is a step of. Most tasks have none of these.
package struct Planning: Equatable, Sendable {
  package var latest: Spec?
  package var approved: Spec?
  package var stepOf: UUID?

  package init() {}
}

extension Planning: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    latest = try stored("latest", \.latest)
    approved = try stored("approved", \.approved)
    stepOf = try stored("stepOf", \.stepOf)
  }
}

extension TaskSummary {
  /// The tasks that its approved spec has made, in their order. A task with steps is not built itself.
  package var stepIDs: [UUID] { planning.approved?.steps.map(\.id) ?? [] }

  /// Whether its card stands where a plan is written or read.
  package var isInPlanningColumns: Bool { [.planning, .spec, .readyForImplementation].contains(status) }

  /// What its agent is doing, or what the next one will do unless the user says otherwise.
  package var job: AgentJob { isInPlanningColumns && (work.queue?.isForPlan ?? (work.stage != .idle)) ? .plan : .build }

  /// The status in which a job is done.
  package func status(for job: AgentJob) -> Status {
    job == .build ? .inProgress : planning.latest == nil ? .planning : .spec
  }

  /// The latest spec while it is being planned, and otherwise the approved one. A step has that of its parent.
  package var spec: Spec? { (isInPlanningColumns ? planning.latest : nil) ?? specToBuild }

  /// Whether its spec matters more than any code that it has.
  package var showsSpecFirst: Bool { spec != nil && (isInPlanningColumns || !hasCode || !stepIDs.isEmpty) }

  /// The spec that an agent gets for its job.
  package var specForAgent: Spec? { job == .plan ? spec : specToBuild }

  package var stepProgress: Progress {
    Progress(done: prerequisites.steps.count { $0.state == .met }, total: prerequisites.steps.count)
  }

  /// Whether Transit has yet to create one of its steps, to finish it after them, or to take it back as a step.
  package var hasUnsettledSteps: Bool {
    if prerequisites.isWithdrawn { return true }
    guard !isClosed, case let steps = prerequisites.steps, !steps.isEmpty else { return false }
    return steps.allSatisfy { $0.state == .met } || steps.contains { $0.state == .unknown }
  }

  private var specToBuild: Spec? { planning.approved ?? prerequisites.parentsSpec }
}
