/// The values that a task takes from the filter and the search that it is added under, so that it stays in view.
package struct InheritedValues: Equatable, Sendable {
  package private(set) var projectID: UUID?
  package private(set) var type: TaskType?
  package private(set) var metadata: [String: String] = [:]

  /// Takes each value that the filter allows no alternative to.
  /// - Parameter tasks: The existing tasks, which give the spelling of a name and the project of a milestone.
  package init(from filter: TaskFilter, among tasks: [TaskSummary]) {
    projectID = filter.projectIDs.count == 1 ? filter.projectIDs.first : filter.milestone?.projectID
    type = filter.types.count == 1 ? filter.types.first : nil
    metadata[PlanKey.milestone.rawValue] = filter.milestone?.name
    for term in filter.query.terms where !term.isNegated && term.conditions.count == 1 {
      inherit(term.conditions[0], among: tasks)
    }
  }

  private mutating func inherit(_ condition: QueryCondition, among tasks: [TaskSummary]) {
    switch condition {
    case .project(let ids) where ids.count == 1: projectID = ids.first
    case .type(let wanted): type = wanted
    case .priority(let priority?): metadata[PlanKey.priority.rawValue] = priority.rawValue
    case .name(.milestone, let typed, let folded):
      let members = tasks.filter { $0.milestoneName.map { FoldedText($0) } == folded }
      metadata[PlanKey.milestone.rawValue] = members.first?.milestoneName ?? typed
      if projectID == nil, Set(members.map(\.projectID)).count == 1 { projectID = members.first?.projectID }
    case .name(.label, let typed, let folded):
      let label = tasks.lazy.flatMap(\.labels).first { FoldedText($0) == folded } ?? typed
      let earlier = Labels.split(metadata[PlanKey.labels.rawValue] ?? "")
      metadata[PlanKey.labels.rawValue] = Labels.joined(earlier + [label])
    default: break
    }
  }
}
