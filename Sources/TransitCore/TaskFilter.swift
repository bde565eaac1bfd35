/// The one task filter, shared by the board, the command line and the intents. Conditions combine with AND.
package struct TaskFilter: Equatable, Sendable {
  /// Empty sets allow everything.
  package var statuses: Set<Status>
  package var types: Set<TaskType>
  package var projectIDs: Set<UUID>
  package var unfinishedOnly: Bool
  package var search: SearchText

  package init(
    statuses: Set<Status> = [], types: Set<TaskType> = [], projectIDs: Set<UUID> = [], unfinishedOnly: Bool = false,
    search: String = ""
  ) {
    self.statuses = statuses
    self.types = types
    self.projectIDs = projectIDs
    self.unfinishedOnly = unfinishedOnly
    self.search = SearchText(search)
  }

  /// Whether a done or abandoned task could match.
  package var reachesFinishedTasks: Bool {
    !unfinishedOnly && (statuses.isEmpty || statuses.contains(where: \.isTerminal))
  }

  package func matches(_ task: TaskSummary) -> Bool {
    (statuses.isEmpty || statuses.contains(task.status)) && (types.isEmpty || types.contains(task.type))
      && (projectIDs.isEmpty || projectIDs.contains(task.projectID)) && !(unfinishedOnly && task.status.isTerminal)
      && search.matches(task)
  }
}
