extension TaskRecord {
  /// Says what a handoff is, if it is not what its agent was asked for. It is nil for any other task.
  package var handoffSurprise: String? {
    guard summary.work.claim != nil, summary.status.isHandoff else { return nil }
    guard summary.status == .readyForReview else {
      return summary.planning.latest == nil
        ? "No spec came with this handoff. Go by its note, and by any files that it has written." : nil
    }
    let before = path.dropLast().last?.status
    let wasPlanning = (before == .planning || before == .spec) && summary.work.claim?.isStarted == true
    return wasPlanning ? "Its agent was asked for a plan, and has handed over code." : nil
  }
}

extension Spec {
  /// The steps with their numbers, one to a line.
  /// - Parameter projects: A step names its project if that is not `own`.
  package func stepLines(in projects: [UUID: Project], own: UUID) -> [String] {
    steps.enumerated().map { index, step in
      let project = step.project == own ? "" : " (in \(projects[step.project]?.name ?? "a deleted project"))"
      return "\(index + 1). \(step.name)\(project)" + (step.description.map { ": " + Limits.oneLine($0) } ?? "")
    }
  }
}
