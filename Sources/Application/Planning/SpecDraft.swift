import TransitDomain
import TransitStore

/// A spec as an agent hands it over.
package struct SpecDraft: Equatable, Sendable {
  package struct Step: Equatable, Sendable {
    let name: String
    let description: String?
    /// By default, it is the project of the task that is planned.
    let project: ProjectReference?

    package init(name: String, description: String? = nil, project: ProjectReference? = nil) {
      self.name = name
      self.description = description
      self.project = project
    }
  }

  /// If it is nil, the steps go with the text of the latest spec.
  private let text: String?
  private let steps: [Step]

  /// Returns nil if there is neither.
  package init?(text: String?, steps: [Step]?) {
    guard text != nil || steps != nil else { return nil }
    self.text = text
    self.steps = steps ?? []
  }

  func spec(for task: TaskSummary, in transaction: Transaction) throws -> Spec {
    guard let text = text ?? task.planning.latest?.text else { throw TransitError.badInput(.stepsWithoutSpec) }
    guard steps.isEmpty || task.planning.stepOf == nil else { throw TransitError.badInput(.stepsOfAStep) }
    guard task.stepIDs.isEmpty else { throw TransitError.conflict(.hasSteps, task: task.fullLabel) }
    let checked = try steps.map { step in
      let project = try transaction.snapshot.project(step.project ?? .id(task.projectID))
      try project.checkTakesTasks()
      return Spec.Step(
        name: try Limits.name(step.name, called: "name of a step"),
        description: try Limits.description(step.description), project: project.id)
    }
    return try Spec(text: text, steps: checked, date: transaction.now)
  }
}

extension TaskService {
  /// Saves the user's change to a spec that waits for their verdict. It is refused if the spec is no longer the one that was seen.
  package func revise(specOf seen: TaskSummary, to spec: Spec, by actor: Actor) throws(TransitError) -> [Outcome] {
    try actor.checkIsNoAgent(to: "edit a spec")
    return try store.write { transaction in
      try write(to: [.id(seen.id)], by: actor, in: transaction) { _, gate in
        try Seen(seen).check(gate.task.summary)
        return try gate.pass(gate.writer.validate([.spec(spec)], for: gate.task.summary), as: .edit)
      }
    }
  }
}
